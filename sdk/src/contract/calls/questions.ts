import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { QuestionDetail, QuestionListItem } from '../shapes/posts';
import { Captcha, ObjectId, OneOf, PageOf, Paging, Text, TextUpTo } from '../shapes/primitives';
import { TagInput } from '../shapes/tags';

const QuestionOrder = OneOf(['newest', 'active', 'hot', 'score', 'unanswered', 'recommend']);
export type QuestionOrder = Static<typeof QuestionOrder>;

export const questionCalls = defineCalls({
  'GET question/page': {
    summary: 'A page of questions, pinned ones first; 404 past the end',
    access: 'optional',
    input: Type.Object({
      ...Paging,
      order: Type.Optional(QuestionOrder),
      tag: Type.Optional(TextUpTo(100)),
      username: Type.Optional(TextUpTo(100)),
      in_days: Type.Optional(Type.Integer({ minimum: 1, maximum: 100_000 })),
    }),
    reply: PageOf(QuestionListItem),
  },
  'GET question/recommend/page': {
    summary: 'Followed questions, then open questions in followed tags',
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
  'POST question': {
    summary: 'Ask a question',
    access: 'activated',
    input: Type.Object({
      ...Captcha,
      title: Text(LIMITS.title, 'not-blank'),
      content: Text(LIMITS.questionBody, 'not-blank'),
      tags: Type.Array(TagInput, { minItems: LIMITS.tagsPerQuestion.min, maxItems: LIMITS.tagsPerQuestion.max }),
    }),
    reply: QuestionDetail,
  },
  'POST post/render': {
    summary: 'The HTML that a post with this Markdown would have',
    access: 'activated',
    input: Type.Object({ content: Type.Optional(TextUpTo(LIMITS.questionBody.max)) }),
    reply: Type.String(),
  },
});
