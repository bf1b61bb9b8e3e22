import { longId } from '@askloom/sdk/contract';
import { loaded, sql } from '../../../kernel/database';
import { type Api, pageRange } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { ensurePageFits, loadTexts } from '../../1-base/texts';
import { listChanges } from '../../2-members/reputation';
import { type Access, readableComments } from '../../3-content/access';
import { comments } from '../../3-content/comments';
import { listVotesBy } from '../../4-participation/votes';
import { requireOwner } from './owner';
import { entryPresenter } from './present';

/** A profile's comments, reputation and votes. */
export function entryRoutes(site: Site, api: Api<Access>): void {
  const { db } = site;

  api.on('GET personal/comment/page', async ({ access, viewer, input, t }) => {
    const { id: ownerId } = await requireOwner(db, input.username ?? viewer?.username);
    const written = sql`author_id = ${ownerId} AND ${readableComments}`;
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

  api.on('GET personal/rank/page', async ({ access, viewer, input, t }) => {
    const { id: ownerId } = await requireOwner(db, input.username ?? viewer?.username);
    const isOwn = viewer?.id === ownerId;
    const { count, rows, sum } = await listChanges(site, ownerId, pageRange(input), { withLosses: isOwn });
    const view = await entryPresenter(site, { access, ownerId, t }, rows);
    const list = rows.map((gain) => ({
      ...view(gain),
      reputation: gain.amount,
      rank_type: t(`profile.gain.${gain.kind}`),
    }));
    return { count, list, ...(isOwn && { other_reputation: viewer.reputation - sum }) };
  });

  api.on('GET personal/vote/page', async ({ access, viewer, input, t }) => {
    const { count, rows } = await listVotesBy(db, viewer.id, pageRange(input));
    const cast = rows.map((vote) => ({ ...vote, postId: vote.objectId }));
    const view = await entryPresenter(site, { access, ownerId: viewer.id, t }, cast);
    const list = cast.map((vote) => ({
      ...view(vote),
      vote_type: t(`profile.vote.${vote.value > 0 ? 'up' : 'down'}`),
    }));
    return { count, list };
  });
}
