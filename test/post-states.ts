// Viewers and posts as plain values, for testing the access rules without a site.

export const NOW = 1_000_000_000;

const member = (id, more = {}) => ({
  id,
  role: 'user',
  verified: true,
  awaitingApproval: false,
  suspended: false,
  reputation: 1,
  ...more,
});

/** The first three have written the question, the answer and the comment. */
export const VIEWERS = {
  asker: member(1),
  answerer: member(2),
  commenter: member(3),
  stranger: member(4),
  veteran: member(5, { reputation: 50_000 }),
  moderator: member(6, { role: 'moderator' }),
  suspendedModerator: member(7, { role: 'moderator', suspended: true }),
  unverified: member(8, { verified: false, reputation: 50_000 }),
  visitor: undefined,
};

/** On a site with the strictest preset of privileges. */
export const accessOf = (viewer) => ({ viewer, privileges: { level: 3, custom: {} }, now: NOW });

/** A question, with an answer and a comment if their changes are given. The post is the last of them. */
export function postWith({ question: ofQuestion, answer: ofAnswer, comment: ofComment } = {}) {
  const shared = { status: 'normal', score: 0, createdAt: NOW };
  const figures = { unlisted: false, pinned: false, acceptedAnswerId: null, answerCount: 0, answerScore: 0 };
  const question = { ...shared, ...figures, id: 11, authorId: 1, ...ofQuestion };
  const answer = ofAnswer && { ...shared, id: 12, authorId: 2, ...ofAnswer };
  const comment = ofComment && { ...shared, id: 13, authorId: 3, ...ofComment };
  const row = comment ?? answer ?? question;
  return { type: comment ? 'comment' : answer ? 'answer' : 'question', id: row.id, row, question, answer, comment };
}

/** The names of the viewers for whom a check holds. */
export const whoMay = (check) =>
  Object.keys(VIEWERS)
    .filter((name) => check(accessOf(VIEWERS[name])))
    .join(' ');
