import { definePlugin } from '@askloom/sdk/server';

export default definePlugin({
  reviewer: {
    review({ title }) {
      const shouts = /\p{Lu}{4}/u.test(title) && !/\p{Ll}/u.test(title);
      return shouts ? { status: 'need_review', reason: 'The title is all in capitals' } : { status: 'approved' };
    },
  },
});
