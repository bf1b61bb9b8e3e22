import { definePlugin } from '@askloom/sdk/server';

export default definePlugin({
  render: {
    // The grammars wait for the first block of code, so that the process starts quickly.
    transform: async (html) => (await import('./code-blocks.js')).highlightBlocks(html),
  },
});
