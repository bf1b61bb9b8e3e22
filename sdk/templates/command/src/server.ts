import { definePlugin, refuse } from '@askloom/sdk/server';

export default definePlugin({
  commands: {
    async count({ subject }, host) {
      const [post] = await host.content.getPosts([subject.id]);
      if (!post) return refuse('gone');
      return { message: { key: 'words', values: { count: post.markdown.match(/\S+/g)?.length ?? 0 } } };
    },
  },
});
