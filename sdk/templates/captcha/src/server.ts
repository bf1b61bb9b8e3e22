import { randomInt } from 'node:crypto';
import { definePlugin } from '@askloom/sdk/server';

// A starting point only: a program can read this image as easily as a person can.
function imageOf(text: string): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="48"><rect width="160" height="48" fill="#eee"/>
    <text x="80" y="33" font-size="26" font-family="sans-serif" text-anchor="middle">${text}</text></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export default definePlugin({
  captcha: {
    create() {
      const [a, b] = [randomInt(10, 50), randomInt(1, 10)];
      return { challenge: imageOf(`${a} + ${b} = ?`), secret: String(a + b) };
    },
    verify: ({ secret, code }) => code.trim() === secret,
  },
});
