import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { useEnvironment } from './environment';

export type LinkProps = Omit<ComponentProps<'a'>, 'href'> & { to: string };

/** With one of these keys held, a click opens another tab or window, which is the browser's business. */
export function hasModifier({ metaKey, ctrlKey, shiftKey, altKey }: MouseEvent): boolean {
  return metaKey || ctrlKey || shiftKey || altKey;
}

/** A link to a page of the site. `to` leaves out the base path. A whole address is followed as any link is. */
export function Link({ to, ...props }: LinkProps): ReactNode {
  const { basePath, navigate } = useEnvironment();
  const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
    props.onClick?.(event);
    if (event.defaultPrevented || hasModifier(event)) return;
    event.preventDefault();
    navigate(to);
  };
  if (/^https?:\/\//.test(to)) return <a {...props} href={to} />;
  return <a {...props} href={basePath + to} onClick={follow} />;
}
