// Unlike a sweep, this also reaches the records of deleted posts.
import { type ServerPlugin, wireIdOf } from '@askloom/sdk/server';
import { upkeepsOf } from './store';
import { type HealthHost, type StoredUpkeep, type Types, type Upkeep } from './upkeep';

/** Each may give a member three records. */
const PAGE_SIZE = 300;

async function pageAt(host: HealthHost, cursor = '0'): Promise<{ upkeeps: StoredUpkeep[]; next?: string }> {
  const page = await upkeepsOf(host).find({ offset: Number(cursor), limit: PAGE_SIZE });
  const next = page.length === PAGE_SIZE ? String(Number(cursor) + PAGE_SIZE) : undefined;
  return { upkeeps: page.map(({ document }) => document), next };
}

/** For changes that leave the post's state as it is. */
async function amend(host: HealthHost, upkeep: StoredUpkeep, changes: Partial<Upkeep>): Promise<void> {
  const { postId, revision } = upkeep;
  if (!(await upkeepsOf(host).update(String(postId), { ...changes, revision: revision + 1 }, { revision })))
    throw new Error(`The upkeep of post ${postId} was changed meanwhile`);
}

async function rewriteNotes(host: HealthHost, postIds: number[], rewrite: (note: string) => string): Promise<void> {
  for (const postId of postIds) {
    const upkeep = await upkeepsOf(host).get(String(postId));
    if (!upkeep) continue;
    const reports = upkeep.reports.map(({ userId, note }) => ({ userId, note: rewrite(note) }));
    await amend(host, upkeep, { reports, obsolete: upkeep.obsolete && rewrite(upkeep.obsolete) });
  }
}

export const privacy: ServerPlugin<Types>['privacy'] = {
  async exportMember({ userId, cursor }, host) {
    const { upkeeps, next } = await pageAt(host, cursor);
    const records = upkeeps.flatMap(({ postId, ownerId, verifierId, verifiedAt, reports }) => [
      ...(ownerId === userId ? [{ kind: 'owned', postId }] : []),
      ...(verifierId === userId ? [{ kind: 'verified', postId, at: new Date(verifiedAt).toISOString() }] : []),
      ...reports.filter((one) => one.userId === userId).map(({ note }) => ({ kind: 'called_outdated', postId, note })),
    ]);
    const ids = [...new Set(records.map(({ postId }) => postId))];
    const posts = ids.length > 0 ? await host.content.getFacts(ids) : [];
    // The site cannot tell which spaces a plugin's records are about.
    const readable = new Set<number>();
    for (const spaceId of new Set(posts.map((post) => post.spaceId)))
      if ((await host.members.find({ ids: [userId], spaceId })).length > 0) readable.add(spaceId);
    return {
      records: records.flatMap(({ postId, ...rest }) => {
        const post = posts.find(({ id }) => id === postId);
        return post && readable.has(post.spaceId) ? { post: wireIdOf(post.type, postId), ...rest } : [];
      }),
      next,
    };
  },

  async eraseMember({ userId, cursor }, host) {
    const { upkeeps, next } = await pageAt(host, cursor);
    for (const upkeep of upkeeps) {
      const isOwner = upkeep.ownerId === userId && upkeep.ownerName !== '';
      if (!isOwner && !upkeep.reports.some((report) => report.userId === userId && report.note)) continue;
      // A post of the other type is not known to the site, and is passed over.
      for (const type of isOwner ? (['question', 'answer'] as const) : [])
        await host.fields.set({ type, id: upkeep.postId }, { owned_by: null });
      const reports = upkeep.reports.map((report) => (report.userId === userId ? { userId, note: '' } : report));
      await amend(host, upkeep, { reports, ...(isOwner && { ownerName: '' }) });
    }
    return next === undefined ? undefined : { next };
  },

  async mergeMember({ userId, intoUserId, cursor }, host) {
    const { upkeeps, next } = await pageAt(host, cursor);
    const kept = (id: number): number => (id === userId ? intoUserId : id);
    for (const upkeep of upkeeps) {
      const { ownerId, verifierId, reports } = upkeep;
      if (![ownerId, verifierId, ...reports.map((report) => report.userId)].includes(userId)) continue;
      const once = new Map(reports.map(({ userId: id, note }) => [kept(id), { userId: kept(id), note }]));
      // Without a name, the sweep below writes the post's fields again.
      const owner = ownerId === userId && { ownerId: intoUserId, ownerName: '' };
      await amend(host, upkeep, { ...owner, verifierId: kept(verifierId), reports: [...once.values()] });
    }
    if (next !== undefined) return { next };
    return host.jobs.enqueue({ offset: 0, ownerId: intoUserId });
  },

  async erasePosts({ postIds, isPurged }, host) {
    if (isPurged) await rewriteNotes(host, postIds, () => '');
  },

  eraseText: ({ text, postIds }, host) =>
    rewriteNotes(host, postIds, (note) => (note.toLowerCase().includes(text.toLowerCase()) ? '…' : note)),
};
