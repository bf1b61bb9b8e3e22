import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { FiltersByFields } from '../shapes/fields';
import { GroupBrief } from '../shapes/groups';
import { QuestionBrief, QuestionDetail, QuestionListItem, QuestionMatch } from '../shapes/posts';
import { ObjectId, OneOf, PageOf, Paging, SpaceSlug, TextUpTo } from '../shapes/primitives';
import { UserBrief } from '../shapes/users';

const QuestionOrder = OneOf(['newest', 'active', 'hot', 'score', 'unanswered', 'recommend']);
export type QuestionOrder = Static<typeof QuestionOrder>;

const listing = {
  ...Paging,
  order: Type.Optional(QuestionOrder),
  in_days: Type.Optional(Type.Integer({ minimum: 1, maximum: 100_000 })),
};

export const questionCalls = defineCalls({
  'GET question/page': {
    summary: 'A page of questions, pinned ones first; 404 past the end',
    access: 'optional',
    cacheable: true,
    input: Type.Object({
      ...listing,
      tag: Type.Optional(TextUpTo(100)),
      username: Type.Optional(TextUpTo(100)),
      space: Type.Optional(SpaceSlug),
      kind: Type.Optional(OneOf(['question', 'article'], 'Without it, both are listed')),
      ...FiltersByFields,
    }),
    reply: PageOf(QuestionListItem),
  },
  'GET question/recommend/page': {
    summary: 'Followed questions, then open questions in followed tags and spaces',
    access: 'login',
    input: Type.Object(Paging),
    reply: PageOf(QuestionListItem),
  },
  'GET question/info': {
    summary: 'One question as the caller sees it; counts a view',
    access: 'optional',
    input: Type.Object({ id: ObjectId }),
    reply: QuestionDetail,
  },
  'GET question/similar': {
    summary: 'Up to ten questions with a title like this one',
    access: 'activated',
    input: Type.Object({
      title: Type.Optional(TextUpTo(1000)),
      space: Type.Optional(
        Type.String({
          maxLength: 200,
          description: 'Where it will be asked, which decides the plugins that see the title',
        }),
      ),
    }),
    reply: Type.Array(QuestionMatch),
  },
  'GET question/similar/tag': {
    summary: 'Up to six related questions, by words and shared tags',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ question_id: ObjectId }),
    reply: PageOf(QuestionListItem),
  },
  'GET question/link': {
    summary: 'A page of the questions that link to this one',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ ...listing, question_id: ObjectId }),
    reply: PageOf(QuestionListItem),
  },
  'GET question/sidebar': {
    summary: 'What stands beside a question: the newest five that link to it, six related ones, and who is invited',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ id: ObjectId }),
    reply: Type.Object({
      linked: Type.Array(QuestionBrief),
      related: Type.Array(QuestionBrief),
      invited: Type.Array(UserBrief),
      invited_groups: Type.Array(GroupBrief),
    }),
  },
  'GET question/invite': {
    summary: 'Who is invited to answer a question',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ id: ObjectId }),
    reply: Type.Array(UserBrief),
  },
  'POST post/render': {
    summary:
      'The HTML that a post with this Markdown would have; object_id is the post being edited, whose mentions keep their meaning',
    access: 'activated',
    scope: 'read',
    input: Type.Object({
      content: Type.Optional(TextUpTo(LIMITS.questionBody.max)),
      object_id: Type.Optional(ObjectId),
    }),
    reply: Type.String(),
  },
});
