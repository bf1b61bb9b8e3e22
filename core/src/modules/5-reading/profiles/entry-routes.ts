import { type Entry, longId } from '@askloom/sdk/contract';
import { readKeptText } from '../../../host';
import { unixSeconds } from '../../../kernel/clock';
import { allOf, loaded, sql, type Sql } from '../../../kernel/database';
import { type Api, pageRange } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensurePageFits, loadTexts } from '../../1-base/texts';
import { listChanges } from '../../2-members/reputation';
import { type Access, postInSpaces, readableComments, tagInSpaces, threadInSpaces } from '../../3-content/access';
import { comments } from '../../3-content/comments';
import { listVotesBy } from '../../4-participation/votes';
import { requireOwner } from './owner';
import { entryPresenter } from './present';

/** A condition on `ledger`: it is about nothing that lies outside the viewer's spaces. */
export function entryInSpaces(access: Access): Sql {
  const [post, tag] = [postInSpaces(access, sql`ledger.post_id`), tagInSpaces(access, sql`ledger.tag_id`)];
  return allOf(post && sql`ledger.post_id IS NULL OR ${post}`, tag && sql`ledger.tag_id IS NULL OR ${tag}`);
}

/** For reputation that is about no post. It names the plugin, and leads nowhere. */
function pluginEntry(title: string, createdAt: number): Entry {
  const ids = { object_id: '', question_id: '', answer_id: '' };
  return {
    ...ids,
    object_type: 'plugin',
    title,
    url_title: '',
    is_hidden: true,
    content: '',
    created_at: unixSeconds(createdAt),
  };
}

/** A profile's comments, reputation and votes. */
export function entryRoutes(site: Site, api: Api<Access>): void {
  const { db } = site;

  api.on('GET personal/comment/page', async ({ access, viewer, input, t }) => {
    const { id: ownerId } = await requireOwner(db, input.username ?? viewer?.username);
    const written = allOf(
      sql`author_id = ${ownerId} AND ${readableComments}`,
      threadInSpaces(access, sql`comments.question_id`),
    );
    const { count, rows } = await db.page(comments, written, sql`id DESC`, pageRange(input));
    const ids = rows.map(({ id }) => id);
    await ensurePageFits(db, rows, () => ids);
    const view = await entryPresenter(site, { access, ownerId, t }, rows);
    const texts = await loadTexts(db, ids);
    const list = rows.map((comment) => {
      const entry = view(comment);
      const content = entry.is_hidden ? '' : loaded(texts, comment.id).html;
      return { ...entry, comment_id: longId('comment', comment.id), content };
    });
    return { count, list };
  });

  api.on('GET personal/rank/page', async ({ access, viewer, input, t, language }) => {
    const { id: ownerId } = await requireOwner(db, input.username ?? viewer?.username);
    const isOwn = viewer?.id === ownerId;
    const { count, rows, sum } = await listChanges(site, ownerId, pageRange(input), {
      withLosses: isOwn,
      only: entryInSpaces(access),
    });
    const view = await entryPresenter(site, { access, ownerId, t }, rows);
    const list = rows.map((gain) => {
      const reason = gain.reason === null ? undefined : readKeptText(site.plugins, language, gain.reason);
      const isAlone = reason && gain.postId === null;
      const entry = isAlone ? pluginEntry(reason.from, gain.createdAt) : view(gain);
      // A plugin's reason may quote the post.
      const shown = isAlone || isOwn || !entry.is_hidden ? reason?.text : undefined;
      return { ...entry, reputation: gain.amount, rank_type: shown ?? t(`profile.gain.${gain.kind}`) };
    });
    return { count, list, ...(isOwn && { other_reputation: viewer.reputation - sum }) };
  });

  api.on('GET personal/vote/page', async ({ access, viewer, input, t }) => {
    const { count, rows } = await listVotesBy(db, access, pageRange(input));
    const cast = rows.map((vote) => ({ ...vote, postId: vote.objectId }));
    const view = await entryPresenter(site, { access, ownerId: viewer.id, t }, cast);
    const list = cast.map((vote) => ({
      ...view(vote),
      vote_type: t(`profile.vote.${vote.value > 0 ? 'up' : 'down'}`),
    }));
    return { count, list };
  });
}
