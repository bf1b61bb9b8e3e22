import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { answerRoutes } from './answer-routes';
import { commentRoutes } from './comment-routes';
import { provideContent } from './content-services';
import { questionRoutes } from './question-routes';
import { statusRoutes } from './status-routes';
import { tagRoutes } from './tag-routes';

export { readablePostIds } from './content-services';
export type { Audience } from './member-actions';
export { deletePost, publishPost } from './post-status';
export { removeContentOf } from './remove-content';

/** Posts and tags as one viewer sees them: with their votes, follows and what they may do. */
export async function setUpThreads(site: Site, api: Api): Promise<void> {
  await questionRoutes(site, api);
  answerRoutes(site, api);
  commentRoutes(site, api);
  statusRoutes(site, api);
  tagRoutes(site, api);
  provideContent(site);
}
