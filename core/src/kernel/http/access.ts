import type { Access as AccessLevel, Actor, Role, TokenScope } from '@askloom/sdk/contract';
import { Refusal } from '../errors';

/** The owner of a valid token. */
export interface Member {
  id: number;
  username: string;
  displayName: string;
  role: Role;
  verified: boolean;
  /** A new member whom staff have yet to let in. */
  awaitingApproval: boolean;
  suspended: boolean;
  reputation: number;
  /** When they joined. */
  createdAt: number;
  /** When this token was issued. */
  loggedInAt: number;
  /** Set when they come with an API token rather than a login. */
  scope?: TokenScope;
  /** Set for a plugin's account, with what its permissions allow. */
  bot?: { moderates: boolean; readsRestricted: boolean };
}

/** Whoever is asking: a member, or undefined for a visitor. */
export type Viewer = Member | undefined;

/** What a plugin is told about a member who makes a request. */
export function actorOf(member: Omit<Actor, 'isBot'> & Pick<Member, 'bot'>): Actor {
  const { id, username, displayName, role, reputation, createdAt } = member;
  return { id, username, displayName, role, reputation, createdAt, isBot: member.bot !== undefined };
}

export function isActivated(viewer: Viewer): viewer is Member & { verified: true } {
  return viewer !== undefined && viewer.verified && !viewer.awaitingApproval && !viewer.suspended;
}

export function isStaff(viewer: Viewer): boolean {
  return isActivated(viewer) && viewer.role !== 'user';
}

function requireLogin(viewer: Viewer): asserts viewer is Member {
  if (!viewer) throw new Refusal('base.unauthorized_error');
}

export function requireActivated(viewer: Viewer): asserts viewer is Member {
  requireLogin(viewer);
  if (viewer.suspended) throw new Refusal('error.user.suspended');
  if (!viewer.verified) throw new Refusal('error.email.need_to_be_verified');
  if (viewer.awaitingApproval) throw new Refusal('error.user.awaiting_approval');
}

interface GateRequest {
  viewer: Viewer;
  hasToken: boolean;
  isPrivate: boolean;
}

/** Each check returns for a caller who may pass, and throws for any other. */
export const LEVEL_CHECKS: Record<AccessLevel, (request: GateRequest) => void> = {
  public: () => undefined,
  optional({ viewer, isPrivate }) {
    if (isPrivate) requireActivated(viewer);
  },
  login: ({ viewer }) => requireLogin(viewer),
  activated: ({ viewer }) => requireActivated(viewer),
  // Who moderates a space is for the site's gate to say.
  moderator: ({ viewer }) => requireActivated(viewer),
  staff({ viewer }) {
    requireActivated(viewer);
    if (!isStaff(viewer)) throw new Refusal('base.forbidden_error');
  },
  admin({ viewer, hasToken }) {
    if (!hasToken) throw new Refusal('base.unauthorized_error');
    if (viewer?.role !== 'admin' || !isStaff(viewer)) {
      throw new Refusal('base.unauthorized_error', { status: 403, message: { key: 'base.forbidden_error' } });
    }
  },
  install() {
    throw new Refusal('error.install.already_installed');
  },
};
