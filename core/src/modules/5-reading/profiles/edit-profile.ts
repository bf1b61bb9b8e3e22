import type { Site } from '../../1-base/site';
import { changeProfile, loadPersonWithBio, lockUser, type TypedProfile } from '../../2-members/accounts';
import type { MemberAccess } from '../../3-content/access';
import { renderSubmission, replaceText, storeText } from '../../3-content/posts';

/** A bio is rendered, and limited in its links, like a post. */
export async function editProfile(
  site: Site,
  access: MemberAccess,
  { bio, ...typed }: TypedProfile & { bio?: string },
): Promise<void> {
  const member = access.viewer;
  const earlier = (await loadPersonWithBio(site.db, member.id)).bio;
  const isChanged =
    site.settings.current.users.allow_update_bio && bio !== undefined && bio !== (earlier?.markdown ?? '');
  const body = isChanged ? await renderSubmission(site, access, bio, { earlier }) : undefined;

  await site.db.write(async (tx) => {
    const user = await lockUser(tx, member.id);
    if (body && user.bioId) await replaceText(site, tx, user.bioId, body);
    const first = body && !user.bioId ? { bioId: await storeText(site, tx, 'bio', body) } : {};
    await changeProfile(site, tx, user, typed, first);
    site.outbox.emit(tx, 'member.edited', { userId: user.id });
  });
}
