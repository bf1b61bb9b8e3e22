import type { FieldOwner } from '@askloom/sdk/contract';
import { Link, Row, useAddress, useNavigate, useTranslate } from '@askloom/sdk/ui';
import { ListFilter, X } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { styled } from 'styled-components';
import { lazyPart } from '../../runtime/lazy-part';
import { fieldFiltersIn } from '../../ui/query-values';
import { QuietButton } from '../../ui/quiet-button';
import { tagStyle } from '../../ui/tag-style';
import { useLocale } from '../../ui/time';
import { useFields } from './fields-api';
import { describeFilter, filteredPath, nameIn } from './filters';

const FilterDialog = lazyPart(async () => (await import('./filter-dialog')).FilterDialog);

/** As many as the lists' calls take. */
const MOST_FILTERS = 10;

const Chip = styled(Link)`
  ${tagStyle}
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  overflow-wrap: anywhere;
`;

/** The filters that a list's address holds, each of which a click removes, and the way to add one. */
export function FieldFilters({ on }: { on: FieldOwner }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const navigate = useNavigate();
  const { path, query } = useAddress();
  const [isAdding, setAdding] = useState(false);
  const fields = useFields(on);
  const active = [...new Set(fieldFiltersIn(query))];
  // Badges and warnings alone do not put a control above every list.
  const isOffered = fields.some(({ display = 'value' }) => display === 'value');
  if (!isOffered && active.length === 0) return null;

  const add = (filter: string): void =>
    navigate(filteredPath(path, query, [...active.filter((other) => nameIn(other) !== nameIn(filter)), filter]));
  return (
    <Row data-part="filters">
      {isOffered && active.length < MOST_FILTERS && (
        <QuietButton aria-haspopup="dialog" onClick={() => setAdding(true)}>
          <ListFilter size={15} aria-hidden />
          {t('fields.filter.add')}
        </QuietButton>
      )}
      {active.map((filter) => {
        const field = fields.find(({ name }) => name === nameIn(filter));
        const text = field ? `${field.label}: ${describeFilter(field, filter, locale, t)}` : filter;
        const others = active.filter((other) => other !== filter);
        return (
          <Chip
            key={filter}
            to={filteredPath(path, query, others)}
            rel="nofollow"
            aria-label={t('fields.filter.remove', { filter: text })}
            suppressHydrationWarning
          >
            <bdi suppressHydrationWarning>{text}</bdi>
            <X size={14} aria-hidden />
          </Chip>
        );
      })}
      {isAdding && (
        <Suspense>
          <FilterDialog fields={fields} onAdd={add} onClose={() => setAdding(false)} />
        </Suspense>
      )}
    </Row>
  );
}
