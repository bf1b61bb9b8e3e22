import { type FieldView, type QueryPart, splitQuery } from '@askloom/sdk/contract';
import { useNavigate, useNotices, useQueryLink, useTranslate } from '@askloom/sdk/ui';
import { fieldsApi } from '../../plugins/fields/fields-api';
import { nameIn } from '../../plugins/fields/filters';
import { useHasFields } from '../../plugins/slot';
import { fitted, replaced, withAdded } from './rewrite';

export interface QueryParts {
  parts: QueryPart<FieldView>[];
  /** Those of one kind that have no minus. */
  chosen: (kind: QueryPart['kind']) => QueryPart<FieldView>[];
  /** A custom field that has an operator's name takes its place. */
  isField: (name: string) => boolean;
  /** The first page of another query, in the same order. */
  pathOf: (q: string) => string;
  /** Searches with one more operator, in place of these. */
  choose: (operator: string, inPlaceOf?: QueryPart[]) => void;
}

/** The query in the address, which is all the state that the filters have. */
export function useQueryParts(q: string): QueryParts {
  const t = useTranslate();
  const navigate = useNavigate();
  const linkTo = useQueryLink();
  const { toast } = useNotices();
  const { data: fields = [] } = fieldsApi.useFieldsQuery(undefined, { skip: !useHasFields() });
  const fieldOf = (operator: string): FieldView | undefined =>
    fields.find(({ on, name }) => (on === 'question' || on === 'answer') && name === nameIn(operator));

  const parts = splitQuery(q, fieldOf);
  const pathOf = (next: string): string => linkTo({ q: (fitted(next, fieldOf) ?? q) || undefined, page: undefined });
  return {
    parts,
    chosen: (wanted) => parts.filter(({ kind, isNegated }) => kind === wanted && !isNegated),
    isField: (name) => fieldOf(name) !== undefined,
    pathOf,
    choose(operator, inPlaceOf = []) {
      const dropped = parts.filter((part) => inPlaceOf.includes(part) || part.typed.replace(/^-/, '') === operator);
      const next = withAdded(replaced(q, dropped), operator);
      const short = fitted(next, fieldOf);
      if (short === undefined) return toast(t('search.filters.too_long'), 'warning');
      navigate(pathOf(short));
      if (short !== next) toast(t('search.filters.shortened'), 'info');
    },
  };
}
