import { reactionTo } from './failure-reactions';

const go = (to, replace) => ({ kind: 'go', to, replace });

test.each([
  [400, { err_type: 'toast' }, 'POST vote/up', '/', 'toast'],
  [400, { err_type: 'alert' }, 'POST question', '/', 'leave'],
  [400, { err_type: 'modal' }, 'POST question', '/', 'confirm'],
  [400, [{ error_field: 'title' }], 'POST question', '/', 'leave'],
  [400, [], 'POST question', '/', 'dialog'],
  [400, null, 'POST question', '/', 'dialog'],
  [401, null, 'POST question', '/', 'log-in'],
  [
    403,
    { type: 'url_expired' },
    'POST user/email/verification',
    '/users/account-activation',
    go('/users/account-activation/failed', true),
  ],
  [403, { type: 'inactive' }, 'POST question', '/', go('/users/account-inactive', false)],
  [403, { type: 'suspended' }, 'POST user/login/email', '/users/login', go('/users/account-suspended', true)],
  [403, null, 'POST user/login/email', '/users/login', 'leave'],
  [403, null, 'GET admin/roles', '/admin', go('/403', true)],
  [403, null, 'POST vote/up', '/', 'toast'],
  [404, null, 'GET question/info', '/', 'leave'],
  [500, null, 'GET question/page', '/', 'leave'],
  [500, null, 'POST question', '/questions/ask', 'toast'],
  [0, null, 'POST question', '/questions/ask', 'toast'],
  [503, null, 'POST user/login/email', '/users/login', 'leave'],
])('%i with %j from %s on %s leads to %j', (code, data, call, path, expected) => {
  expect(reactionTo({ code, data }, { call, path })).toEqual(
    typeof expected === 'string' ? { kind: expected } : expected,
  );
});

test('a move that would let more people read is left to the dialog that asks about it', () => {
  const failure = { code: 409, reason: 'error.space.widens', data: null };
  expect(reactionTo(failure, { call: 'PUT question/space', path: '/questions/1' })).toEqual({ kind: 'leave' });
});
