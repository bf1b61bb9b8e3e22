import { LIMITS } from '@askloom/sdk/contract';
import { PHONE, useAddress, useNavigate, useTranslate } from '@askloom/sdk/ui';
import { Search } from 'lucide-react';
import type { ReactNode, SubmitEvent } from 'react';
import { styled } from 'styled-components';
import { useBoot } from '../../app/boot';

const Box = styled.form`
  position: relative;
  flex: 1;
  max-inline-size: 560px;
  color: var(--text);

  svg {
    position: absolute;
    inset-block-start: 10px;
    inset-inline-start: 10px;
    color: var(--text-muted);
  }
  input {
    inline-size: 100%;
    block-size: 36px;
    padding-inline: 34px var(--space-2);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    font-size: 1rem;
  }
  ${PHONE} {
    flex-basis: 100%;
    order: 1;
    max-inline-size: none;
  }
`;

/** A real form, so that it works before the script has loaded, and without it. */
export function SearchBox(): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { path, query } = useAddress();
  const current = path === '/search' ? (query.get('q') ?? '') : '';

  const search = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    // A pasted error message may be longer than a query can be, and its start is what matters.
    const typed = new FormData(event.currentTarget).get('q') as string;
    const q = Array.from(typed.trim()).slice(0, LIMITS.searchQuery.max).join('');
    navigate(q ? `/search?${new URLSearchParams({ q }).toString()}` : '/search');
  };
  return (
    <Box role="search" action={`${useBoot().basePath}/search`} onSubmit={search}>
      <Search size={16} aria-hidden />
      <input
        key={current}
        type="search"
        name="q"
        dir="auto"
        defaultValue={current}
        placeholder={t('nav.search')}
        aria-label={t('nav.search')}
      />
    </Box>
  );
}
