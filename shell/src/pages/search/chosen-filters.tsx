import type { FieldView, QueryPart, SpaceBrief } from '@askloom/sdk/contract';
import { Link, Muted, Row, type Translate, useTranslate } from '@askloom/sdk/ui';
import { Fragment, type ReactNode } from 'react';
import { FilterChip } from '../../ui/filter-chip';
import { presetOf } from './presets';
import { quoted, replaced, withExact } from './rewrite';
import type { QueryParts } from './use-query-parts';

/** What the menus can choose is put in words. Other operators read best as they were typed. */
function describeOperator(part: QueryPart<FieldView>, t: Translate): string {
  const typed = part.typed.slice(Number(part.isNegated));
  const value = typed.slice(typed.indexOf(':') + 1);
  if (part.kind === 'field') return `${part.value.label}: ${value}`;
  const preset = presetOf(typed);
  if (preset) return t(`search.presets.${preset}`);
  if (part.kind !== 'created' && part.kind !== 'updated') return typed;
  const range = value
    .replace(/^\*?\.\./, '≤ ')
    .replace(/^(.*)\.\.\*?$/, '≥ $1')
    .replace('..', ' – ');
  return t(`search.chosen.${part.kind}`, { value: range });
}

function describe(part: QueryPart<FieldView>, spaces: SpaceBrief[], t: Translate): string {
  const { kind, value, isNegated } = part;
  if (kind === 'word' || kind === 'phrase') return t('search.chosen.without', { value });
  if (kind === 'tag' || kind === 'space') {
    const name = kind === 'space' ? spaces.find(({ slug }) => slug === value)?.name : undefined;
    return t(`search.chosen.${isNegated ? 'outside_' : ''}${kind}`, { value: name ?? value });
  }
  const text = describeOperator(part, t);
  return isNegated ? t('search.chosen.not', { value: text }) : text;
}

interface Props {
  q: string;
  query: QueryParts;
  spaces: SpaceBrief[];
  /** What the site has searched for as words, which may include a pasted `[ERROR]`. */
  terms?: string[];
  onRemove: () => void;
}

/** Each operator and exclusion of the query, which a click removes. */
export function ChosenFilters({ q, query: { parts, pathOf }, spaces, terms, onRemove }: Props): ReactNode {
  const t = useTranslate();
  const isWord = ({ kind, value }: QueryPart<FieldView>): boolean =>
    kind === 'word' ||
    kind === 'phrase' ||
    (kind === 'tag' && /^[A-Z]+$/.test(value) && terms?.includes(value) === true);
  const filters = parts.filter((part) => part.isNegated || !isWord(part));
  // The `-rf` of a pasted command was not meant to exclude anything.
  const options = [...new Set(filters.filter(({ kind }) => kind === 'word').map(({ typed }) => typed))];
  if (filters.length === 0) return null;
  return (
    <>
      <Row onClick={({ target }) => (target as Element).closest('a') && onRemove()}>
        {filters.map((part) => (
          <FilterChip
            key={`${part.start} ${part.typed}`}
            text={describe(part, spaces, t)}
            to={pathOf(replaced(q, [part]))}
          />
        ))}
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
