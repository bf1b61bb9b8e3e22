import { definePlugin, wireIdOf } from '@askloom/sdk/server';

export default definePlugin({
  async onEvents(events, host) {
    const t = await host.translator();
    for (const event of events) {
      if (event.name !== 'question.asked') continue;
      // An event may come twice, and `add` is true only the first time.
      if (!(await host.collection('welcomed').add(String(event.actorId), { at: event.at }))) continue;

      await host.bot.call('POST comment', {
        object_id: wireIdOf('question', event.postId),
        original_text: t('welcome'),
      });
      await host.notify({ to: [event.actorId], message: 'tip', path: '/tags' });
    }
  },
});
