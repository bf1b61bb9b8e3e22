import type { FieldView, QueryPart, SpaceBrief } from '@askloom/sdk/contract';
import { Link, Muted, Row, type Translate, useTranslate } from '@askloom/sdk/ui';
import { Fragment, type ReactNode } from 'react';
import { FilterChip } from '../../ui/filter-chip';
import { presetOf } from './presets';
import { quoted, replaced, withExact } from './rewrite';
import type { QueryParts } from './use-query-parts';

/** What the menus can choose is put in words. Other operators read best as they were typed. */
function describe(part: QueryPart<FieldView>, spaces: SpaceBrief[], t: Translate): string {
  const typed = part.typed.slice(Number(part.isNegated));
  const value = typed.slice(typed.indexOf(':') + 1);
  switch (part.kind) {
    case 'word':
    case 'phrase':
      return part.value;
    case 'tag':
      return t('search.chosen.tag', { value: part.value });
    case 'space':
      return t('search.chosen.space', { value: spaces.find(({ slug }) => slug === value)?.name ?? value });
    case 'field':
      return `${part.value.label}: ${value}`;
  }
  const preset = presetOf(typed);
  if (preset) return t(`search.presets.${preset}`);
  if (part.kind !== 'created' && part.kind !== 'updated') return typed;
  const range = value
    .replace(/^\*?\.\./, '≤ ')
    .replace(/^(.*)\.\.\*?$/, '≥ $1')
    .replace('..', ' – ');
  return t(`search.chosen.${part.kind}`, { value: range });
}

interface Props {
  q: string;
  query: QueryParts;
  spaces: SpaceBrief[];
  onRemove: () => void;
}

/** Each operator and exclusion of the query, which a click removes. */
export function ChosenFilters({ q, query: { parts, pathOf }, spaces, onRemove }: Props): ReactNode {
  const t = useTranslate();
  const filters = parts.filter(({ kind, isNegated }) => isNegated || (kind !== 'word' && kind !== 'phrase'));
  // The `-rf` of a pasted command was not meant to exclude anything.
  const options = [...new Set(filters.filter(({ kind }) => kind === 'word').map(({ typed }) => typed))];
  if (filters.length === 0) return null;
  return (
    <>
      <Row onClick={({ target }) => (target as Element).closest('a') && onRemove()}>
        {filters.map((part) => {
          const text = describe(part, spaces, t);
          const key = part.kind === 'word' || part.kind === 'phrase' ? 'without' : 'not';
          return (
            <FilterChip
              key={`${part.start} ${part.typed}`}
              text={part.isNegated ? t(`search.chosen.${key}`, { value: text }) : text}
              to={pathOf(replaced(q, [part]))}
            />
          );
        })}
      </Row>
      {options.length > 0 && (
        <Muted as="p">
          {t('search.minus')}
          {options.map((option) => (
            <Fragment key={option}>
              {' '}
              <Link to={pathOf(withExact(q, option))} rel="nofollow">
                <bdi>{quoted(option)}</bdi>
              </Link>
            </Fragment>
          ))}
        </Muted>
      )}
    </>
  );
}
