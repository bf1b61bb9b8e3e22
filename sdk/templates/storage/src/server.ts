import { definePlugin } from '@askloom/sdk/server';

/** A document holds up to 256 KB, so a file is kept in pieces. */
const PIECE = 200_000;

// This keeps files in the site's own database. Put the calls to your own service in its place.
export default definePlugin({
  storage: {
    async put({ path, base64 }, host) {
      const pieces = host.collection<{ text: string }>('pieces');
      for (let start = 0; start <= base64.length; start += PIECE)
        await pieces.put(`${path} ${start}`, { text: base64.slice(start, start + PIECE) });
    },

    async get(path, host) {
      const pieces = host.collection<{ text: string }>('pieces');
      for (let base64 = ''; ;) {
        const piece = await pieces.get(`${path} ${base64.length}`);
        if (!piece) return null;
        base64 += piece.text;
        if (piece.text.length < PIECE) return base64;
      }
    },
  },
});
