// What a command, a view or a form is about.
import {
  type CommandOwner,
  postPath,
  profilePath,
  spacePath,
  type Subject,
  subjectOf,
  tagPath,
} from '@askloom/sdk/contract';
import { Refusal } from '../../../kernel/errors';
import { addressOf, type Site } from '../../1-base/site';
import { users } from '../../2-members/accounts';
import { type Access, findSpace } from '../../3-content/access';
import { memberAsOwner, type Owner, ownerOf } from '../../3-content/fields';
import { openPost, presentAddress } from '../../3-content/posts';
import { findTag, readableTag } from '../../3-content/tags';

const NOT_A_POST = { questionId: null, authorId: null };

/** Refuses what the viewer may not read, as if it did not exist. */
export async function openOwner<Kind extends CommandOwner>(
  site: Site,
  access: Access,
  type: Kind,
  wireId: string,
): Promise<{ owner: Owner; subject: Subject<Kind> }> {
  const ref = subjectOf(type, wireId);
  const { id } = ref;
  const named = (name: string, path: string): Subject<Kind> => ({
    ...ref,
    ...NOT_A_POST,
    name,
    url: addressOf(site, path),
  });

  if (type === 'member') {
    const user = await site.db.find(users, { id });
    if (!user || user.status === 'deleted') throw new Refusal('error.user.not_found');
    return { owner: memberAsOwner(id), subject: named(user.username, profilePath(user.username)) };
  }
  if (type === 'tag') {
    const tag = readableTag(access, await findTag(site.db, access, id));
    return { owner: ownerOf(tag), subject: named(tag.row.slug, tagPath(tag.row.slug)) };
  }
  const post = await openPost(site.db, access, { type: type, id });
  const { question, row } = post;
  const path = postPath(site.settings.current.seo.permalink, presentAddress(site, post));
  return {
    owner: ownerOf(post),
    subject: { ...named(question.title, path), questionId: question.id, authorId: row.authorId },
  };
}

export function openSpace(site: Site, access: Access, typed: string): Subject<'space'> {
  const space = findSpace(access, typed);
  if (!space) throw new Refusal('error.space.not_found');
  const { id, slug } = space;
  return { type: 'space', id, wireId: slug, name: slug, url: addressOf(site, spacePath(slug)), ...NOT_A_POST };
}
