import { keyOf } from '@askloom/sdk/contract';
import { Router } from 'express';
import { readWholeQuery } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { findUserByName } from '../../2-members/accounts';
import { mayRead, visitorAccess } from '../../3-content/access';
import { findAnyPost } from '../../3-content/posts';
import { grant } from './awards';
import { FIRST_SHARE } from './rules';

/** Notices a question's address being opened with `?share=<username>`, and leaves the reply to the page. */
export function shareVisits(site: Site): Router {
  return Router().get(/^\/questions\/(\w+)/, async (request, _response, next) => {
    const { share } = readWholeQuery(request);
    const id = share && keyOf('question', request.params[0] ?? '');
    const post = id && (await findAnyPost(site.db, { type: 'question', id }));
    const sharer = post && mayRead(await visitorAccess(site), post) && (await findUserByName(site.db, share));
    if (sharer && sharer.status === 'normal') await grant(site, FIRST_SHARE, { userId: sharer.id });
    next();
  });
}
