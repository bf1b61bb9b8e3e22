import { BUILT_IN_GROUPS, POST_STATUS } from '@askloom/sdk/contract';
import { definePlugin, wireIdOf } from '@askloom/sdk/server';
import type { Settings } from './settings';

export default definePlugin<{ settings: Settings; job: { postId: number } }>({
  async onEvents(events, host) {
    for (const event of events) {
      if (event.name === 'question.asked')
        await host.jobs.enqueue({ postId: event.postId }, { delaySeconds: host.settings.minutes * 60 });
    }
  },

  async onJob({ postId }, host) {
    // The question may have been deleted since, or moved to a restricted space.
    const [post] = await host.content.getPosts([postId]);
    if (!post) return;
    const id = wireIdOf('question', postId);
    const question = await host.bot.call('GET question/info', { id });
    if (question.status !== POST_STATUS.normal || question.is_article || question.answer_count > 0) return;

    // A job can run twice, and runs again if it throws, as it does when the bot meets the rate limit.
    const commented = host.collection('commented');
    if (!(await commented.get(id))) {
      const t = await host.translator();
      await host.bot.call('POST comment', {
        object_id: id,
        original_text: host.settings.comment.trim() || t('comment'),
      });
      await commented.put(id, {});
    }

    const staff = await host.members.find({ groupId: BUILT_IN_GROUPS.staff });
    await host.notify({ to: staff.map((member) => member.id), message: 'notice', postId, key: id });
  },
});
