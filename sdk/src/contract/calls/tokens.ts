import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { TOKEN_SCOPES } from '../roles';
import { OneOf, Text, Serial, Time } from '../shapes/primitives';

const access = 'activated';

const Scope = OneOf(TOKEN_SCOPES, 'read: no changes; write: all but the admin calls; admin: those too');

export const tokenCalls = defineCalls({
  'GET user/tokens': {
    summary: 'Your API tokens, newest first',
    access,
    scope: 'none',
    reply: Type.Array(
      Type.Object({
        id: Serial,
        name: Type.String(),
        scope: Scope,
        created_at: Time,
        expires_at: Time,
        last_used_at: Time,
      }),
    ),
  },
  'POST user/tokens': {
    summary: 'Make an API token. This reply is the only one that shows it',
    access,
    scope: 'none',
    input: Type.Object({
      name: Text(LIMITS.tokenName, 'not-blank'),
      scope: Scope,
      expires_at: Type.Optional(
        Type.Integer({ minimum: 0, maximum: 253_402_300_799, description: 'Seconds since 1970; 0 means never' }),
      ),
    }),
    reply: Type.Object({ id: Serial, token: Type.String() }),
  },
  'DELETE user/tokens': { summary: 'Revoke an API token', access, scope: 'none', input: Type.Object({ id: Serial }) },
});
