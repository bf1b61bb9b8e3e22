import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { ObjectId, Serial, TextUpTo, UserId } from '../shapes/primitives';
import { Warned } from '../shapes/spaces';

const [people, groups] = [{ maxItems: LIMITS.editors.max }, { maxItems: LIMITS.editorGroups.max }];

export const articleCalls = defineCalls({
  'PUT question/editors': {
    summary: 'Change who else may edit an article. Whoever is not mentioned stays as they are',
    access: 'activated',
    input: Type.Object({
      id: ObjectId,
      add_users: Type.Optional(Type.Array(TextUpTo(100), { ...people, description: 'Usernames' })),
      add_groups: Type.Optional(Type.Array(TextUpTo(100), { ...groups, description: 'Handles' })),
      remove_user_ids: Type.Optional(Type.Array(UserId, people)),
      remove_group_ids: Type.Optional(Type.Array(Serial, groups)),
    }),
    reply: Type.Object(Warned),
  },
  'PUT question/kind': {
    summary: 'Turn a question that has never had an answer into an article, or an article into a question',
    access: 'moderator',
    input: Type.Object({ id: ObjectId, is_article: Type.Boolean() }),
  },
});
