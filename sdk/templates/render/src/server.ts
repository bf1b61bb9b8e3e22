import { definePlugin } from '@askloom/sdk/server';

// Code and tags are matched too, so that they are passed over whole.
const PIECE = /<code\b[^]*?<\/code>|<[^>]*>|==([^=<\n]+)==/g;

export default definePlugin({
  render: {
    transform: (html) => html.replace(PIECE, (whole, text?: string) => (text ? `<mark>${text}</mark>` : whole)),
  },
});
