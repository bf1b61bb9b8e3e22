import type { Reader } from '../../../kernel/database';
import { basePathOf } from '../../../kernel/http';
import { escapeRegExp } from '../../../kernel/text';
import { rewriteMarkdownProse } from '../../1-base/texts';
import { uploadRewriterFor } from '../../2-members/uploads';

/** Other programs may live under the old address, so only the home page and these paths are taken for the site's. */
const OWN_PATHS = [
  'admin',
  'answer/api',
  'badges',
  'openapi.json',
  'posts',
  'privacy',
  'questions',
  'review',
  'robots.txt',
  'search',
  'sitemap',
  'sitemap.xml',
  'tags',
  'tos',
  'uploads',
  'user-center',
  'users',
];

/** What follows the site's address in that of one of its pages. */
const PAGE = String.raw`(?=/(?:${OWN_PATHS.map(escapeRegExp).join('|')})(?![\w%-]|\.\w)|/?(?![\w/%~@-]|[.:]\w))`;
/** Not where it is part of another address, such as a web archive's. */
const BEFORE_ADDRESS = String.raw`(?<![a-z\d/]|[?&]\w{0,20}=)`;
/** An address from the root counts only as a target: of a link, a reference's definition, an attribute or a style. */
const BEFORE_PATH = String.raw`(?=/)(?<=(?:\]\(|^[ >]{0,9}\[[^^\]\n][^\]\n]{0,200}\]:)\s{0,9}<?|\b(?:href=|src=|url\()["']?)`;
const HTML_CODE = /(<(?:pre|code|kbd|samp)[\s>][^]*?<\/(?:pre|code|kbd|samp)>)/;

export interface Move {
  from: string;
  to: string;
}

type Format = 'markdown' | 'html';

/** A text that a move changes holds one of these. */
export function signsOf({ from, to }: Move): string[] {
  const basePath = basePathOf(from);
  return ['/uploads/', from, ...(basePath === basePathOf(to) ? [] : [basePath || '/'])];
}

/** Where the new address lies under the old one, a link that has the new one already is left alone. */
const rootPattern = (from: string, to: string): string =>
  (to.startsWith(from) ? `(?!${escapeRegExp(to)}${PAGE})` : '') + escapeRegExp(from) + PAGE;

function moveLinks({ from, to }: Move, prose: string): string {
  const path = rootPattern(basePathOf(from), basePathOf(to));
  const roots = new RegExp(`(${BEFORE_ADDRESS}${rootPattern(from, to)})|${BEFORE_PATH}${path}`, 'gm');
  return prose.replace(roots, (root: string, whole: string | undefined, at: number) => {
    if (whole) return to;
    return basePathOf(to) || (prose[at + root.length] === '/' ? '' : '/');
  });
}

/** Points a text's uploads, and its links to the site's pages, at the site's new address. Code stays as it is. */
export async function moveText(db: Reader, move: Move, text: string, format: Format): Promise<string> {
  const moveUploads = await uploadRewriterFor(db, move.to, text);
  const rewrite = (prose: string): string => moveUploads(moveLinks(move, prose));
  if (format === 'markdown') return rewriteMarkdownProse(text, rewrite);
  return text
    .split(HTML_CODE)
    .map((part, index) => (index % 2 === 0 ? rewrite(part) : part))
    .join('');
}
