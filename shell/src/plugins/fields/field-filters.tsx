import type { FieldOwner } from '@askloom/sdk/contract';
import { Row, useAddress, useNavigate, useTranslate } from '@askloom/sdk/ui';
import { ListFilter } from 'lucide-react';
import { type ReactNode, Suspense, useState } from 'react';
import { lazyPart } from '../../runtime/lazy-part';
import { FilterChip } from '../../ui/filter-chip';
import { fieldFiltersIn } from '../../ui/query-values';
import { QuietButton } from '../../ui/quiet-button';
import { useLocale } from '../../ui/time';
import { useFields } from './fields-api';
import { describeFilter, filteredPath, nameIn } from './filters';

const FilterDialog = lazyPart(async () => (await import('./filter-dialog')).FilterDialog);

/** As many as the lists' calls take. */
const MOST_FILTERS = 10;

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
        return <FilterChip key={filter} text={text} to={filteredPath(path, query, others)} />;
      })}
      {isAdding && (
        <Suspense>
          <FilterDialog fields={fields} onAdd={add} onClose={() => setAdding(false)} />
        </Suspense>
      )}
    </Row>
  );
}
