import type { Gate, Member, Viewer } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { admit } from '../../2-members/accounts';
import type { PrivilegeSettings } from '../../2-members/reputation';

/** What the rules for reading and acting know of whoever is asking. The gate makes one for each request. */
export interface Access {
  viewer: Viewer;
  privileges: PrivilegeSettings;
  /** When the request began. */
  now: number;
}

export type MemberAccess = Access & { viewer: Member };

/** Who a reply is for, and in which language. */
export interface ViewContext {
  access: Access;
  t: Translate;
}

function accessOf({ settings, clock }: Site, viewer: Viewer): Access {
  return { viewer, privileges: settings.current.privileges, now: clock() };
}

/** For what anyone may come to read, such as the sitemap, a mail or a plugin's index. */
export function visitorAccess(site: Site): Access {
  return accessOf(site, undefined);
}

export function gateOf(site: Site): Gate<Access> {
  return async (level, caller) => accessOf(site, await admit(site, level, caller));
}
