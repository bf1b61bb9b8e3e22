import { tagSlugOf } from '@askloom/sdk/contract';
import { type ChosenSpace, spaceIn } from './chosen-space';

/** What the address puts into the form, as `askPath` writes it. The form's own checks judge it, like typed text. */
export interface Prefill {
  title: string;
  content: string;
  tags: string[];
  space: ChosenSpace;
  /** The same texts, or null without any. It stays in the draft, and tells which link that began with. */
  link: { title: string; content: string } | null;
}

/** The editor does the same to whatever it is given. */
export const withUnixLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

export const slugsAmong = (typed: string[]): string[] => [...new Set(typed.map(tagSlugOf))].filter(Boolean);

export function prefillIn(query: URLSearchParams): Prefill {
  const title = (query.get('title') ?? '').replace(/\s+/g, ' ').trim();
  const content = withUnixLineEnds(query.get('body') ?? '');
  const tags = slugsAmong(query.getAll('tags').flatMap((list) => list.split(',')));
  return { title, content, tags, space: spaceIn(query), link: title || content ? { title, content } : null };
}

/** A link with a text starts a question of its own. Only the draft that grew from it comes back, as after a reload. */
export function fitsPrefill({ link }: Prefill, draft: Partial<Prefill>): boolean {
  return !link || (link.title === draft.link?.title && link.content === draft.link.content);
}
