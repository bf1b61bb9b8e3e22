import { definePlugin, refuse, wireIdOf } from '@askloom/sdk/server';
import { type Bounty, bountyOn, OPEN, openBounties, type Types, unlessGone } from './bounty';
import { catchUp, endIfUnanswerable, expire } from './expire';
import { offer } from './offer';
import { bountiesPage } from './page';
import { canWin, giveBack, payOut } from './settle';

const EXPORT_PAGE = 1000;

export default definePlugin<Types>({
  start: (host) => host.jobs.enqueue({ task: 'catch up', offset: 0 }),

  checkSettings: ({ min_amount: min, max_amount: max }) =>
    max < min ? [{ field: 'max_amount', message: 'settings.below_min' }] : [],

  commands: {
    offer,

    async award({ subject, user }, host) {
      const bounty = await bountyOn(host, subject.questionId);
      if (bounty?.stakerId !== user.id) return refuse('ended');
      if (subject.authorId === user.id) return refuse('award.own');
      const answer = (await unlessGone(host.content.call('GET answer/info', { id: subject.wireId })))?.info;
      if (!answer || !canWin(bounty, answer)) return refuse('award.not_eligible');
      if (!(await payOut(host, bounty, answer, 'staker'))) return refuse('ended');
      return { message: { key: 'award.done', values: { amount: bounty.amount } } };
    },

    async cancel({ subject }, host) {
      const bounty = await bountyOn(host, subject.id);
      return bounty && (await giveBack(host, bounty, 'cancelled')) ? { message: 'cancel.done' } : refuse('ended');
    },
  },

  views: { '/bounties': bountiesPage },

  // A bounty names its staker only by their id, and runs on after their erasure.
  privacy: {
    async exportMember({ userId, cursor }, host) {
      const offset = Number(cursor ?? 0);
      const page = await openBounties(host).find({ offset, limit: EXPORT_PAGE });
      const records = page
        .filter(({ document }) => document.stakerId === userId)
        .map(({ document: { questionId, amount, endsAt } }) => ({
          question: wireIdOf('question', questionId),
          amount,
          ends_at: new Date(endsAt).toISOString(),
        }));
      return { records, next: page.length === EXPORT_PAGE ? String(offset + EXPORT_PAGE) : undefined };
    },

    async mergeMember({ userId, intoUserId, cursor }, host) {
      const offset = Number(cursor ?? 0);
      const page = await openBounties(host).find({ offset, limit: EXPORT_PAGE });
      for (const { key, document } of page.filter(({ document }) => document.stakerId === userId))
        await host.batch((batch) => {
          batch.collection<Bounty>(OPEN).update(key, { stakerId: intoUserId }, { id: document.id });
          batch.fields.set({ type: 'question', id: document.questionId }, { bounty_by: intoUserId });
        });
      return page.length === EXPORT_PAGE ? { next: String(offset + EXPORT_PAGE) } : undefined;
    },
  },

  async onEvents(events, host) {
    for (const event of events) {
      const bounty = 'postId' in event && (await bountyOn(host, event.postId));
      if (bounty) await endIfUnanswerable(host, bounty);
    }
  },

  async onJob(job, host) {
    if (job.task === 'catch up') return catchUp(host, job.offset);
    const { task, id, questionId } = job;
    const bounty = await bountyOn(host, questionId);
    if (bounty?.id !== id) return;
    if (task === 'expire') return expire(host, bounty);
    // A reminder that has waited for the plugin to be enabled may be too late.
    if (host.now() >= bounty.endsAt) return;
    const message = { key: 'notice.ending', values: { amount: bounty.amount } };
    await host.notify({ to: [bounty.stakerId], message, postId: questionId, key: `ending ${id}` });
  },
});
