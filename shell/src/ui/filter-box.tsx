import { Input, PHONE, useAddress, useLatestQueryLink, useNavigate } from '@askloom/sdk/ui';
import { useEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { styled } from 'styled-components';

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
  const location = useLocation();
  const applied = useAddress().query.get(param) ?? '';
  const box = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);

  useEffect(() => () => clearTimeout(timer.current), []);
  useEffect(() => {
    // Back, forward and links change the address too, or drop a filter that was loading. Typing is never overruled.
    if (box.current && box.current !== document.activeElement) box.current.value = applied;
  }, [applied, location]);

  const apply = (text: string): void => {
    clearTimeout(timer.current);
    const filter = { [param]: text || undefined };
    if (linkTo(filter) !== linkTo({})) navigate(linkTo({ ...filter, page: undefined }), { replace: true });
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
