import type { Reader } from '../../../kernel/database';
import { basePathOf } from '../../../kernel/http';
import { withPresentUploads } from '../../2-members/uploads';

/** Other programs may live under the old address, so only these paths are taken for the site's. */
export const OWN_PATHS = ['/uploads/', '/questions/', '/tags/', '/users/', '/sitemap'];

/** What stands before an address from the root, in Markdown and in HTML. */
const LINK_STARTS = ['](', 'href="', 'src="'];

export interface Move {
  from: string;
  to: string;
}

/** Each start of an address that a move changes, with what it becomes. */
function replacementsFor({ from, to }: Move): [string, string][] {
  const roots = [[from, to], ...LINK_STARTS.map((start) => [start + basePathOf(from), start + basePathOf(to)])];
  return roots
    .filter(([before, after]) => before !== after)
    .flatMap(([before, after]) => OWN_PATHS.map((path): [string, string] => [before + path, after + path]));
}

/** Points a text's uploads, and its links to the site's pages, at the site's new address. */
export function moveText(db: Reader, move: Move, text: string): Promise<string> {
  const moved = replacementsFor(move).reduce((result, [before, after]) => result.replaceAll(before, () => after), text);
  return withPresentUploads(db, move.to, moved);
}
