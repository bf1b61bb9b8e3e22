import type { CallName } from '@askloom/sdk/contract';
import { SECOND } from '../clock';
import type { Memo } from '../database';

/** View counts and "5 minutes ago" may lag by this much. Any write ends a reply's life at once. */
export const VISITOR_TTL_MS = 10 * SECOND;

/** The calls that only read, and that answer every visitor alike. */
export const ALIKE_FOR_VISITORS = new Set<string>([
  'GET answer/info',
  'GET answer/page',
  'GET badges',
  'GET comment',
  'GET comment/page',
  'GET language/config',
  'GET personal/answer/page',
  'GET personal/qa/top',
  'GET personal/question/page',
  'GET personal/user/info',
  'GET plugin/remotes',
  'GET question/invite',
  'GET question/link',
  'GET question/page',
  'GET question/similar/tag',
  'GET siteinfo',
  'GET tag',
  'GET tag/synonyms',
  'GET tags/page',
  'GET user/info',
  'GET user/ranking',
] satisfies CallName[]);

/** By language and address. Only a request without a token reads or fills it. */
export const VISITORS_REPLIES: Memo<Buffer> = {
  max: 4 * 2 ** 20,
  ttlMs: VISITOR_TTL_MS,
  sizeOf: (body) => body.length,
};
