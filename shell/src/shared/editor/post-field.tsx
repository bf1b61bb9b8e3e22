import { useFormValues } from '@askloom/sdk/ui';
import type { ComponentProps, ReactNode } from 'react';
import { useDenialReason } from '../posts/use-denial-reason';
import { MarkdownField } from './markdown-field';

const FREE_LINKS = 2;

const CODE = /```[^]*?```|`[^`\n]+`/g;
const ADDRESS = /\b(https?:\/\/|www\.)\S+/gi;

/** The text of a question or an answer. Its count of links is a rough one, for a hint; the server's decides. */
export function PostField(props: Omit<ComponentProps<typeof MarkdownField>, 'help'>): ReactNode {
  const denialReason = useDenialReason('link.url_limit');
  const text = useFormValues<Record<string, string>>()[props.name] ?? '';
  const addresses = (denialReason && text.replace(CODE, '').match(ADDRESS)) || [];
  const away = addresses.filter((address) => !address.startsWith(`${location.origin}/`));
  return <MarkdownField {...props} help={away.length > FREE_LINKS ? denialReason : undefined} />;
}
