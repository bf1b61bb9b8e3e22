// SQLite only: the rules are pure functions.
import { accessOf, ARCHIVE, NOW, postWith, TEAM, VIEWERS, whoMay } from '#test/post-states';
import { can, denialOf } from './can';
import { RULES } from './rules';

const MEMBERS = 'asker answerer commenter stranger veteran moderator';

const tag = (deleted) => ({ type: 'tag', id: 1, row: { deleted } });

test.each([
  ['delete', 'a question', {}, 'asker moderator'],
  ['delete', 'a question with one answer', { question: { answerCount: 1 } }, 'asker moderator'],
  ['delete', 'a question with two answers', { question: { answerCount: 2 } }, 'moderator'],
  ['delete', 'a question with an up-voted answer', { question: { answerCount: 1, answerScore: 1 } }, 'moderator'],
  ['delete', 'a solved question', { question: { answerCount: 1, acceptedAnswerId: 12 } }, 'moderator'],
  ['delete', 'an answer', { answer: {} }, 'answerer moderator'],
  ['delete', 'an up-voted answer', { answer: { score: 1 } }, 'moderator'],
  ['delete', 'an accepted answer', { question: { acceptedAnswerId: 12 }, answer: {} }, 'moderator'],
  ['delete', 'an up-voted comment', { comment: { score: 3 } }, 'commenter moderator'],
  ['edit', 'a question', {}, 'asker veteran moderator'],
  ['edit', 'a held question', { question: { status: 'pending' } }, 'asker moderator'],
  ['edit', 'an answer to a deleted question', { question: { status: 'deleted' }, answer: {} }, ''],
  ['edit', 'a comment of under five minutes', { comment: { createdAt: NOW - 299_999 } }, 'commenter moderator'],
  ['edit', 'a comment of five minutes', { comment: { createdAt: NOW - 300_000 } }, 'moderator'],
  ['answer', 'a question', {}, MEMBERS],
  ['answer', 'a closed question', { question: { status: 'closed' } }, ''],
  ['answer', 'a held question', { question: { status: 'pending' } }, ''],
  ['comment', 'a closed question', { question: { status: 'closed' } }, MEMBERS],
  ['accept', 'a question', {}, 'asker moderator'],
  ['flag', 'a question', {}, MEMBERS],
  ['flag', 'a deleted question', { question: { status: 'deleted' } }, ''],
  ['voteDown', 'an answer', { answer: {} }, 'veteran moderator'],
  ['voteDown', 'a comment', { comment: {} }, ''],
  ['cancelVoteDown', 'an answer', { answer: {} }, 'asker commenter stranger veteran moderator'],
  ['bookmark', 'a held question', { question: { status: 'pending' } }, 'asker moderator'],
  ['recover', 'a deleted question', { question: { status: 'deleted' } }, 'moderator'],
  ['close', 'a deleted question', { question: { status: 'deleted' } }, ''],
  ['move', 'a question', {}, 'asker moderator'],
  ['move', 'a question with two answers', { question: { answerCount: 2 } }, 'moderator'],

  ['answer', 'a question of a team', { question: { spaceId: TEAM } }, 'asker commenter stranger moderator'],
  ['edit', 'a question of a team', { question: { spaceId: TEAM } }, 'asker commenter'],
  ['edit', 'an answer by a former member', { question: { spaceId: TEAM }, answer: {} }, 'commenter'],
  ['voteDown', 'a question of a team', { question: { spaceId: TEAM } }, 'commenter'],
  ['close', 'a question of a team', { question: { spaceId: TEAM } }, 'commenter'],
  ['pin', 'a question of a team', { question: { spaceId: TEAM } }, 'commenter'],
  ['move', 'a question of a team', { question: { spaceId: TEAM } }, 'commenter'],

  ...['answer', 'comment', 'voteUp', 'cancelVoteUp', 'react', 'edit', 'delete', 'accept', 'invite', 'close'].map(
    (action) => [action, 'a question that can only be read', { question: { spaceId: ARCHIVE } }, ''],
  ),
  ...['follow', 'bookmark', 'flag'].map((action) => [
    action,
    'a question that can only be read',
    { question: { spaceId: ARCHIVE } },
    MEMBERS,
  ]),
])('%s: who may, on %s', (action, _name, state, allowed) => {
  expect(whoMay((access) => can(access, action, postWith(state)))).toBe(allowed);
});

test('a tag is edited by reputation, and only staff delete or recover one', () => {
  expect(whoMay((access) => can(access, 'edit', tag(false)))).toBe('veteran moderator');
  expect(whoMay((access) => can(access, 'edit', tag(true)))).toBe('');
  expect(whoMay((access) => can(access, 'delete', tag(false)))).toBe('moderator');
  expect(whoMay((access) => can(access, 'recover', tag(true)))).toBe('moderator');
});

test('a visitor, and a member who is unverified or suspended, may do nothing, even to their own post', () => {
  for (const viewer of [VIEWERS.visitor, VIEWERS.unverified, VIEWERS.suspendedModerator]) {
    const subject = { ...postWith({ question: { authorId: viewer?.id } }), subjectType: 'question' };
    expect(Object.keys(RULES).filter((action) => can(accessOf(viewer), action, subject))).toEqual([]);
  }
});

test('every action on a post that the viewer may not read is refused as if the post did not exist', () => {
  for (const question of [{ status: 'pending' }, { spaceId: TEAM }]) {
    const hidden = postWith({ question });
    const reasons = Object.keys(RULES).map((action) => denialOf(accessOf(VIEWERS.veteran), action, hidden)?.reason);
    expect([...new Set(reasons)]).toEqual(['error.question.not_found']);
  }
});
