import type { Input } from '@askloom/sdk/contract';
import type { Member } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { changeProfile, describePerson, lockUser } from '../../2-members/accounts';
import { renderSubmission, replaceText, storeText } from '../../3-content/posts';

/** A bio is a post, so that it is rendered, and limited in its links, like any other. */
export async function editProfile(
  site: Site,
  member: Member,
  { bio, ...typed }: Input<'PUT user/info'>,
): Promise<void> {
  const earlier = (await describePerson(site.db, member.id)).bio;
  const isChanged =
    site.settings.current.users.allow_update_bio && bio !== undefined && bio !== (earlier?.markdown ?? '');
  const body = isChanged ? await renderSubmission(site, member, bio, { earlier }) : undefined;

  await site.db.write(async (tx) => {
    const user = await lockUser(tx, member.id);
    if (body && user.bioId) await replaceText(site, tx, user.bioId, body);
    const first = body && !user.bioId ? { bioId: await storeText(site, tx, 'bio', body) } : {};
    await changeProfile(site, tx, user, typed, first);
    await site.outbox.emit(tx, 'member.edited', { userId: user.id });
  });
}
