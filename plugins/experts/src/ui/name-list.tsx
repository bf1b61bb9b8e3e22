import { pageLocale, Link } from '@askloom/sdk/ui';
import { Fragment, type ReactNode } from 'react';
import type { Named } from '../types';

/** Joined as the reader's language joins a list. */
export function NameList({ names, isLinked = true }: { names: Named[]; isLinked?: boolean }): ReactNode {
  const parts = new Intl.ListFormat(pageLocale()).formatToParts(names.map(({ path }) => path));
  return parts.map(({ value }, at) => {
    const named = names.find(({ path }) => path === value);
    const text = named ? <bdi>{named.name}</bdi> : value;
    return <Fragment key={at}>{named && isLinked ? <Link to={named.path}>{text}</Link> : text}</Fragment>;
  });
}
