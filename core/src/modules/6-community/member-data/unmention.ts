import { escapeRegExp } from '../../../kernel/text';
import { rewriteMarkdownProse } from '../../1-base/texts';

/** An editor may have put a backslash before an underscore. A sentence may end right after a name. */
const namePattern = (name: string): string => escapeRegExp(name).replaceAll('_', String.raw`\\?_`);
const END = String.raw`(?![._-]*[a-z\d@])`;

/**
 * Replaces `@name` and links to a profile, outside code. The text of such a link goes too, since it is often
 * the member's full name. `roots` are the site's address and its base path.
 */
export function unmention(markdown: string, names: string[], alias: string, roots: string[]): Promise<string> {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const name = `(?:${longestFirst.map(namePattern).join('|')})${END}`;
  const root = `(?:${roots.map(escapeRegExp).join('|')})`;
  const link = new RegExp(String.raw`\[[^[\]\n]{0,200}\]\(<?${root}/users/${name}[^()\n]{0,200}\)`, 'gi');
  const mention = new RegExp(String.raw`(?<![a-z\d@/.+=-])@${name}`, 'gi');
  const address = new RegExp(String.raw`(?<![\w/.:-])(${root}/users/)${name}`, 'gi');
  return rewriteMarkdownProse(markdown, (prose) =>
    prose.replace(link, `@${alias}`).replace(mention, `@${alias}`).replace(address, `$1${alias}`),
  );
}
