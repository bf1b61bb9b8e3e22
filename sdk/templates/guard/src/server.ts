import { definePlugin, refuse } from '@askloom/sdk/server';

export default definePlugin({
  guards: {
    // Return nothing to accept the post. `change` and `hold` are the other answers.
    'post.save': ({ type, values }) => {
      if (type === 'question' && /^\w+\W*$/.test(values.title)) return refuse('one_word', 'title');
    },
  },
});
