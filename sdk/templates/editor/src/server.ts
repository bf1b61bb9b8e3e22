import { definePlugin } from '@askloom/sdk/server';

// The tools in plugin.json need no code. To choose them for each member instead, add `editor: { tools }` here.
export default definePlugin({});
