// Who may read what, said as plainly as possible. It shares no code with the site.

export const LEVELS = ['read', 'answer', 'ask', 'moderate'];

export const [EVERYONE, MEMBERS, STAFF] = ['1', '2', '3'];

export class ReadersModel {
  /** By a member's id. */
  roles = new Map();
  /** By a group's id, the ids of its members. */
  groups = new Map();
  /** Each is `{ id, slug, grants, isDeleted }`. The first is the default one. */
  spaces = [];
  /** By a question's id. */
  spaceOf = new Map();

  /** A visitor has no id. */
  isIn({ id }, groupId) {
    if (groupId === EVERYONE) return true;
    if (!id) return false;
    if (groupId === STAFF) return this.roles.get(id) !== 'user';
    return groupId === MEMBERS || (this.groups.get(groupId)?.has(id) ?? false);
  }

  levelIn(viewer, { grants }) {
    if (this.roles.get(viewer.id) === 'admin') return 'moderate';
    const held = grants.filter((grant) => this.isIn(viewer, grant.group_id)).map(({ level }) => level);
    return LEVELS.findLast((level) => held.includes(level));
  }

  reaches(viewer, space, level = 'read') {
    return LEVELS.indexOf(this.levelIn(viewer, space)) >= LEVELS.indexOf(level);
  }

  /** Whether they have this level where the question is. */
  reachesThread(viewer, questionId, level = 'read') {
    return this.reaches(viewer, this.spaceOf.get(questionId), level);
  }

  /** A post is `{ authorId, isDeleted }`, with its question's id as `questionId`. */
  isInsider(viewer, { questionId, authorId }) {
    return viewer.id === authorId || this.reachesThread(viewer, questionId, 'moderate');
  }

  /** `posts` are a question and perhaps an answer to it. */
  mayRead(viewer, ...posts) {
    return posts.every(
      (post) => this.reachesThread(viewer, post.questionId) && (!post.isDeleted || this.isInsider(viewer, post)),
    );
  }

  isListed(viewer, question) {
    return this.reachesThread(viewer, question.questionId) && !question.isDeleted && !question.isUnlisted;
  }
}
