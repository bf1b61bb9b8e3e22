import type { FieldValues } from '@askloom/sdk/contract';
import type { Site } from '../../1-base/site';
import {
  changeProfile,
  editProfileOf,
  findUser,
  loadPersonWithBio,
  lockUser,
  type TypedProfile,
} from '../../2-members/accounts';
import type { MemberAccess } from '../../3-content/access';
import { memberAsOwner, storeValues } from '../../3-content/fields';
import { renderSubmission, replaceText, storeText } from '../../3-content/posts';
import { guardProfile } from './guard-profile';

/** A bio is rendered, and limited in its links, like a post. */
export async function editProfile(
  site: Site,
  access: MemberAccess,
  given: TypedProfile & { bio?: string; fields?: FieldValues },
): Promise<void> {
  const member = access.viewer;
  const person = await loadPersonWithBio(site.db, member.id);
  const { bio, fields, ...typed } = { ...given, ...(await guardProfile(site, access, person, given)) };
  const earlier = person.bio;
  const isChanged =
    site.settings.current.users.allow_update_bio && bio !== undefined && bio !== (earlier?.markdown ?? '');
  const body = isChanged ? await renderSubmission(site, access, bio, { earlier }) : undefined;

  await site.db.write(async (tx) => {
    const user = await lockUser(tx, member.id);
    if (body && user.bioId) await replaceText(site, tx, user.bioId, body);
    const first = body && !user.bioId ? { bioId: await storeText(site, tx, 'bio', body) } : {};
    await changeProfile(site, tx, user, typed, first);
    await storeValues(site, tx, memberAsOwner(user.id), fields);
    site.outbox.emit(tx, 'member.edited', { userId: user.id });
  });
}

/** What an admin changes of someone else's. */
export async function manageProfile(
  site: Site,
  access: MemberAccess,
  userId: number,
  given: { displayName: string; username?: string; email: string; fields?: FieldValues },
): Promise<void> {
  const person = await loadPersonWithBio(site.db, (await findUser(site.db, userId)).id);
  const { displayName, username, fields } = await guardProfile(site, access, person, given);
  await site.db.write(async (tx) => {
    await editProfileOf(site, tx, access.viewer, userId, { displayName, username, email: given.email });
    await storeValues(site, tx, memberAsOwner(userId), fields);
  });
}
