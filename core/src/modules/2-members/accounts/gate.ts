import type { Access as AccessLevel } from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import { type Caller, LEVEL_CHECKS, requireActivated, type Viewer } from '../../../kernel/http';
import { isShutOutOf, type Site } from '../../1-base/site';
import { isApiToken, ownerOf } from './api-tokens';
import { viewerOf } from './sessions';
import { followCenter } from './user-center';
import { visitTokenIn } from './visit-cookie';

const CLOSED_FOR_MAINTENANCE: AccessLevel[] = ['optional', 'activated', 'moderator', 'staff'];

/** A user center may have news of them. */
async function upToDate(site: Site, find: () => Promise<Viewer>): Promise<Viewer> {
  const viewer = await find();
  return viewer && (await followCenter(site, viewer.id)) ? find() : viewer;
}

export function holderOf(site: Site, token: string): Promise<Viewer> {
  return upToDate(site, () => (isApiToken(token) ? ownerOf(site, token) : viewerOf(site, 'tokenHash', token)));
}

/** Whose `visit` cookie a request carries. That opens pages and uploads, and never a call. */
export async function memberOfVisitCookie(site: Site, cookies?: string): Promise<Viewer> {
  const token = visitTokenIn(cookies);
  return token ? await upToDate(site, () => viewerOf(site, 'visitHash', token)) : undefined;
}

/** Says who a caller is, or refuses one who is below the level. */
export async function admit(site: Site, level: AccessLevel, caller: Caller): Promise<Viewer> {
  const { token, pageViewer, bot, forPlugin } = caller;
  const viewer = token ? await holderOf(site, token) : (pageViewer ?? bot);
  if (bot) requireActivated(bot);
  if (CLOSED_FOR_MAINTENANCE.includes(level) && !forPlugin && isShutOutOf(site, viewer))
    throw new Refusal('error.site.maintenance');
  LEVEL_CHECKS[level]({
    viewer,
    hasToken: token !== '' || viewer !== undefined,
    isPrivate: site.settings.current.login.login_required && !forPlugin,
  });
  return viewer;
}
