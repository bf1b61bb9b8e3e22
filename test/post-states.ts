// Viewers and posts as plain values, for testing the access rules without a site.
import { builtInGroupIdsOf } from '../core/src/modules/2-members/groups/membership';
import { bestLevel, directoryOf, spaceAccessWith } from '../core/src/modules/3-content/access/space-access';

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

/** Who is in each group that is not built in. */
export const GROUPS = { 4: ['asker', 'stranger', 'unverified', 'moderator'], 5: ['commenter', 'suspendedModerator'] };

export const [GENERAL, TEAM, ARCHIVE] = [1, 2, 3];

/** Each space's levels, by group. In the team's, the commenter moderates, and the answerer and the veteran are outsiders. */
export const GRANTS = {
  [GENERAL]: { 1: 'ask', 3: 'moderate' },
  [TEAM]: { 4: 'ask', 5: 'moderate' },
  [ARCHIVE]: { 2: 'read' },
};

const DIRECTORY = directoryOf(
  Object.entries(GRANTS).map(([id, levels]) => ({
    id: Number(id),
    grants: new Map(Object.entries(levels).map(([group, level]) => [Number(group), level])),
    isRestricted: !levels[1],
  })),
);

/** On a site with the strictest preset of privileges. */
export function accessOf(viewer) {
  const builtIn = builtInGroupIdsOf(viewer);
  const own = Object.keys(GROUPS).filter((id) => GROUPS[id].some((name) => VIEWERS[name] === viewer));
  const groupIds = builtIn.length > 1 ? [...builtIn, ...own.map(Number)] : builtIn;
  const spaces = spaceAccessWith(DIRECTORY, (space) => bestLevel(space, groupIds));
  return { viewer, spaces, privileges: { level: 3, custom: {} }, now: NOW };
}

/** A question, with an answer and a comment if their changes are given. The post is the last of them. */
export function postWith({ question: ofQuestion, answer: ofAnswer, comment: ofComment } = {}) {
  const shared = { status: 'normal', score: 0, createdAt: NOW };
  const figures = { unlisted: false, pinned: false, acceptedAnswerId: null, answerCount: 0, answerScore: 0 };
  const question = { ...shared, ...figures, id: 11, authorId: 1, spaceId: GENERAL, ...ofQuestion };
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
