import { definePlugin } from '@askloom/sdk/server';

export default definePlugin({
  connector: {
    authenticate: ({ email = '', password = '' }, host) => host.passwords.verify(email, password),
  },
});
