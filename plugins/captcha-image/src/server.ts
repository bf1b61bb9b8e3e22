import { definePlugin } from '@askloom/sdk/server';
import { isSameCode, newCode } from './code';
import { drawCode } from './draw-code';
import { encodePng } from './png';

export default definePlugin({
  captcha: {
    create() {
      const secret = newCode();
      return { challenge: `data:image/png;base64,${encodePng(drawCode(secret)).toString('base64')}`, secret };
    },
    verify: ({ secret, code }) => isSameCode(secret, code),
  },
});
