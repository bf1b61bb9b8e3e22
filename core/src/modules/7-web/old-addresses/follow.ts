import { longId, postPath, profilePath, spacePath, tagPath } from '@askloom/sdk/contract';
import { isIn, sql } from '../../../kernel/database';
import { isActivated, type Viewer } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { users } from '../../2-members/accounts';
import { accessOf, mayRead, reaches } from '../../3-content/access';
import { loadPosts, threadPostOf } from '../../3-content/posts';
import { loadKnownTags } from '../../3-content/tags';
import { loadOldSites, type OldAddress, oldAddresses } from './model';
import type { OldSite } from './old-site';

/** A post's path by its keys alone, which gives away no title. */
export function pathOfPost(keys: { question: number; answer?: number; comment?: number }): string {
  return postPath(2, {
    question_id: longId('question', keys.question),
    answer_id: keys.answer ? longId('answer', keys.answer) : '',
    comment_id: keys.comment ? longId('comment', keys.comment) : '',
    url_title: '',
  });
}

async function presentPathOf(site: Site, viewer: Viewer, address: OldAddress): Promise<string | undefined> {
  const { postId, userId, spaceId, tagId, upload } = address;
  const access = await accessOf(site, viewer);
  if (postId) {
    const post = (await loadPosts(site.db, [postId])).get(postId);
    if (!post || !mayRead(access, threadPostOf(post))) return undefined;
    return pathOfPost({ question: post.question.id, answer: post.answer?.id, comment: post.comment?.id });
  }
  // It has a guard of its own.
  if (upload) return `/uploads/${upload}`;

  // The other paths hold names, which a private site does not tell its visitors.
  if (site.settings.current.login.login_required && !isActivated(viewer)) return undefined;
  if (userId) {
    const user = await site.db.find(users, { id: userId });
    return user && user.status !== 'deleted' ? profilePath(user.username) : undefined;
  }
  if (spaceId) {
    const space = access.spaces.all.get(spaceId);
    return space && reaches(access, spaceId) ? spacePath(space.slug) : undefined;
  }
  const [tag] = await loadKnownTags(site.db, access, tagId ? [tagId] : []);
  return tag && !tag.deleted ? tagPath(tag.slug) : undefined;
}

/**
 * The sites that a request may mean, the likeliest first: by host, then by age. One site's folder rules out the others,
 * whose rules may fit by chance, as `/c/TEAM/questions/1` fits that of a forum's subcategory.
 */
function sitesMeant(all: [number, OldSite][], host: string, url: string): [number, OldSite][] {
  const isInFolder = all.some(([, old]) => old.hasFolderOf(url));
  return all
    .filter(([, old]) => !isInFolder || old.hasFolderOf(url) || old.hasHost(host))
    .sort(([, a], [, b]) => Number(b.hasHost(host)) - Number(a.hasHost(host)));
}

/** Where an imported site's address leads today, unless the viewer may not read what is there. */
export async function followOldAddress(
  site: Site,
  viewer: Viewer,
  host: string,
  url: string,
): Promise<string | undefined> {
  for (const [siteId, old] of sitesMeant([...(await loadOldSites(site.db))], host, url)) {
    const keys = old.keysOfRequest(url);
    const rows = await site.db.select(oldAddresses, sql`WHERE path ${isIn(keys)} AND site_id = ${siteId}`);
    for (const address of keys.flatMap((key) => rows.find(({ path }) => path === key) ?? [])) {
      const path = await presentPathOf(site, viewer, address);
      if (path) return path;
    }
  }
  return undefined;
}
