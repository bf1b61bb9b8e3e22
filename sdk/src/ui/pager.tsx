import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useEnvironment } from './environment';
import { Link } from './link';
import { useQueryLink } from './query-links';

const Bar = styled.nav`
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: center;
  gap: var(--space-1);

  a {
    display: grid;
    place-items: center;
    min-inline-size: 34px;
    block-size: 34px;
    padding-inline: var(--space-2);
    border-radius: var(--radius);
    color: var(--text);
  }
  a:hover {
    background: var(--surface-sunken);
    text-decoration: none;
  }
  a[aria-current='page'] {
    background: var(--primary-fill);
    color: var(--on-primary);
  }
`;

/** Links to the first, last and nearby pages, through `?page=`. Shows nothing on the only page. */
export function Pager({ page, size, count }: { page: number; size: number; count: number }): ReactNode {
  const { t } = useEnvironment();
  const linkTo = useQueryLink();
  const last = Math.max(1, Math.ceil(count / size));
  if (last === 1 && page <= 1) return null;

  const to = (target: number): string => linkTo({ page: target === 1 ? undefined : String(target) });
  const shown = [...new Set([1, page - 1, page, page + 1, last])].filter((number) => number >= 1 && number <= last);
  return (
    <Bar data-part="pager" aria-label={t('kit.pager.label')}>
      {page > 1 && (
        <Link to={to(Math.min(page - 1, last))} rel="prev" aria-label={t('kit.pager.previous')}>
          <ChevronLeft size={18} aria-hidden data-mirrored />
        </Link>
      )}
      {shown.map((number, index) => (
        <Fragment key={number}>
          {number - (shown[index - 1] ?? 0) > 1 && <span aria-hidden>…</span>}
          <Link to={to(number)} aria-current={number === page ? 'page' : undefined}>
            {number}
          </Link>
        </Fragment>
      ))}
      {page < last && (
        <Link to={to(page + 1)} rel="next" aria-label={t('kit.pager.next')}>
          <ChevronRight size={18} aria-hidden data-mirrored />
        </Link>
      )}
    </Bar>
  );
}
