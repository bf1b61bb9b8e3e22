import { Type, type Static } from '@sinclair/typebox';
import { MAX_KEY } from '../ids';
import { LIMITS } from '../limits';
import { Email, Text, TextUpTo } from '../shapes/primitives';

const Key = Type.Integer({ minimum: 1, maximum: MAX_KEY });
const GroupName = Text({ min: 1, max: LIMITS.providerGroup.max });
const GroupNames = Type.Array(GroupName, { maxItems: 200 });
const Members = Type.Optional(Type.Array(Key, { maxItems: 50_000 }));

/** What holds for all of the accounts that a plugin provisions. */
export const ProvisioningRules = Type.Object({
  /** The name of the login provider that knows the same people by the same ids, or null. */
  loginProvider: Type.Union([TextUpTo(200), Type.Null()]),
  /** The directory's groups that give a role. While both lists are empty, no role changes. */
  adminGroups: GroupNames,
  moderatorGroups: GroupNames,
});
export type ProvisioningRules = Static<typeof ProvisioningRules>;

/** What a directory says about a person. What it leaves out stays as it is. */
export const AccountChanges = Type.Object({
  /** The directory vouches for it, so it counts as verified. */
  email: Type.Optional(Email),
  displayName: Type.Optional(TextUpTo(1000)),
  /** False suspends the account, and ends its logins and API tokens. True lifts only that suspension. */
  active: Type.Optional(Type.Boolean()),
  /** The ids by which `loginProvider` may know them. A first login there with one of these opens this account. */
  loginNames: Type.Optional(Type.Array(Text({ min: 1, max: 500 }), { maxItems: 10 })),
});
export type AccountChanges = Static<typeof AccountChanges>;

/** A person who is new in a directory. The username counts only if an account has to be made. */
export const NewDirectoryAccount = Type.Object({
  ...AccountChanges.properties,
  email: Email,
  username: Type.Optional(TextUpTo(1000)),
});
export type NewDirectoryAccount = Static<typeof NewDirectoryAccount>;

/** A change to one of a directory's groups, in the order of these fields. Ids that the plugin does not provision are passed over. */
export const DirectoryGroupChange = Type.Object({
  name: GroupName,
  /** Its name until now. */
  formerName: Type.Optional(GroupName),
  /** All of its members, in place of the present ones. */
  members: Members,
  add: Members,
  remove: Members,
});
export type DirectoryGroupChange = Static<typeof DirectoryGroupChange>;

/** The account that a change was about. With `refused`, nothing has changed. */
export interface Provisioned {
  /** Null only if it was refused. */
  userId: number | null;
  refused?: 'not_found' | 'already_provisioned' | 'address_taken' | 'domain' | 'last_admin';
}
