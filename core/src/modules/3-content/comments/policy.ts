import { MINUTE } from '../../../kernel/clock';
import type { Site } from '../../1-base/site';
import type { Comment } from './model';

const EDIT_WINDOW_MS = 5 * MINUTE;

/** Comments keep no revisions, so their authors may change them only before anyone has had time to rely on them. */
export function isWithinEditWindow(site: Site, { createdAt }: Comment): boolean {
  return site.clock() - createdAt < EDIT_WINDOW_MS;
}
