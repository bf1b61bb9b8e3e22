import { reachesLevel, type SpaceLevel, type WriteSettings } from '@askloom/sdk/contract';
import { isOutage } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import type { Gate, Member, Viewer } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { admit } from '../../2-members/accounts';
import { builtInGroupIdsOf, groupIdsOf, hasOwnGroups } from '../../2-members/groups';
import type { PrivilegeSettings } from '../../2-members/reputation';
import type { Space } from '../spaces/model';
import { directoryOf, type SpaceAccess, spaceAccessOf, spaceAccessWith } from './space-access';

/** What the rules for reading and acting know of whoever is asking. The gate makes one for each request. */
export interface Access {
  viewer: Viewer;
  groupIds: number[];
  spaces: SpaceAccess;
  privileges: PrivilegeSettings;
  articleAuthors: WriteSettings['article_authors'];
  /** When the request began. */
  now: number;
}

export type MemberAccess = Access & { viewer: Member };

/** Who a reply is for, and in which language. */
export interface ViewContext {
  access: Access;
  t: Translate;
}

/** Whether the viewer has this level in a space, or a better one. */
export function reaches({ spaces }: Access, spaceId: number, level: SpaceLevel = 'read'): boolean {
  return reachesLevel(spaces.levels.get(spaceId), level);
}

/** Whether they have it in every space, as everyone may read all of a site that has only the default one. */
export function reachesAll({ spaces }: Access, level: SpaceLevel = 'read'): boolean {
  return spaces.all.size > 0 && spaces.idsAt[level].length === spaces.all.size;
}

export const moderatesAny = ({ spaces }: Access): boolean => spaces.idsAt.moderate.length > 0;

/** The same viewer, as if they could read only some of their spaces. This is how a list is filtered by space. */
export function within<Given extends Access>(access: Given, isWanted: (space: Space) => boolean): Given {
  const { spaces } = access;
  const narrowed = spaceAccessWith(spaces, (space) => (isWanted(space) ? spaces.levels.get(space.id) : undefined));
  return Object.assign({}, access, { spaces: narrowed });
}

function accessWith(
  { settings, clock }: Site,
  viewer: Viewer,
  spaces: SpaceAccess,
  groupIds = builtInGroupIdsOf(viewer),
): Access {
  const { privileges, write } = settings.current;
  return { viewer, groupIds, spaces, privileges, articleAuthors: write.article_authors, now: clock() };
}

export async function accessOf(site: Site, viewer: Viewer): Promise<Access> {
  const { db } = site;
  const groupIds = viewer && (await hasOwnGroups(db)) ? await groupIdsOf(db, viewer) : undefined;
  return accessWith(site, viewer, await spaceAccessOf(db, viewer), groupIds);
}

/** For what anyone may come to read, such as the sitemap. */
export function visitorAccess(site: Site): Promise<Access> {
  return accessOf(site, undefined);
}

/** A visitor who has also been let into some restricted spaces, for work whose result is checked before it is shown. */
export async function guestAccess(site: Site, isLetIn: (space: Space) => boolean): Promise<Access> {
  const { spaces } = await visitorAccess(site);
  const levelOf = (space: Space): SpaceLevel | undefined =>
    !space.isRestricted || isLetIn(space) ? 'read' : undefined;
  return accessWith(site, undefined, spaces.isAnyRestricted ? spaceAccessWith(spaces, levelOf) : spaces);
}

/** What a plugin reads as itself. */
export function pluginAccess(site: Site, readsRestricted: boolean): Promise<Access> {
  return readsRestricted ? guestAccess(site, () => true) : visitorAccess(site);
}

const NO_SPACES = spaceAccessWith(directoryOf([]), () => undefined);

export function gateOf(site: Site): Gate<Access> {
  return async (level, caller) => {
    const viewer = await admit(site, level, caller);
    if (caller.forPlugin) {
      const { readsRestricted, spaceIds } = caller.forPlugin;
      const access = await pluginAccess(site, readsRestricted);
      return spaceIds ? within(access, ({ id }) => spaceIds.includes(id)) : access;
    }
    const access = await accessOf(site, viewer).catch((error: unknown) => {
      // The page that says that the database is down needs some public calls.
      if (level !== 'public' || !isOutage(error)) throw error;
      return accessWith(site, viewer, NO_SPACES);
    });
    if (level === 'moderator' && !moderatesAny(access)) throw new Refusal('base.forbidden_error');
    return access;
  };
}
