import { Input, PHONE, useAddress, useLatestQueryLink, useNavigate } from '@askloom/sdk/ui';
import { useEffect, useRef, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useBoot } from '../runtime/boot';
import { useRoute } from '../runtime/route';

const DELAY_MS = 300;
const LONGEST = 100;

const Narrow = styled(Input)`
  max-inline-size: 280px;

  ${PHONE} {
    max-inline-size: none;
  }
`;

/** A filter that applies as one types, and lives in the address. */
export function FilterBox({ param, label }: { param: string; label: string }): ReactNode {
  const navigate = useNavigate();
  const linkTo = useLatestQueryLink();
  const { latestQuery } = useBoot();
  const { path, query } = useAddress();
  const { visit } = useRoute();
  const applied = query.get(param) ?? '';
  const box = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);

  useEffect(() => {
    // A link may change the filter, or drop one that was loading, but it never overrules typing.
    if (box.current && box.current !== document.activeElement) box.current.value = applied;
  }, [applied, visit]);
  useEffect(() => {
    // Back and Forward do overrule it, and leave the focus in the box.
    const followHistory = (): void => {
      clearTimeout(timer.current);
      if (box.current) box.current.value = new URLSearchParams(location.search).get(param) ?? '';
    };
    addEventListener('popstate', followHistory);
    return () => {
      removeEventListener('popstate', followHistory);
      clearTimeout(timer.current);
    };
  }, [param]);

  const apply = (text: string): void => {
    clearTimeout(timer.current);
    // There is none once the browser is on its way to another page.
    const latest = latestQuery?.(path);
    if (latest && text !== (latest.get(param) ?? ''))
      navigate(linkTo({ [param]: text || undefined, page: undefined }), { replace: true });
  };
  const applySoon = (text: string): void => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => apply(text), DELAY_MS);
  };
  // Leaving the box applies it at once, or a filter that was still waiting would undo a click on a link.
  return (
    <Narrow
      ref={box}
      type="search"
      dir="auto"
      maxLength={LONGEST}
      defaultValue={applied}
      placeholder={label}
      aria-label={label}
      onChange={({ target }) => applySoon(target.value.trim())}
      onBlur={({ target }) => apply(target.value.trim())}
    />
  );
}

/** The filter in an address, cut to what the calls take. */
export function filterIn(query: URLSearchParams, param: string): string | undefined {
  return query.get(param)?.slice(0, LONGEST) || undefined;
}
