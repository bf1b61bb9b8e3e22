import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { SetsFields } from '../shapes/fields';
import { Answer, AnswerWithQuestion } from '../shapes/posts';
import { Captcha, ObjectId, ObjectIdOrZero, OneOf, PageOf, Paging, Text } from '../shapes/primitives';
import { Editing, EditResult } from '../shapes/revisions';
import { ShownReaders } from '../shapes/spaces';

const AnswerOrder = OneOf(
  ['default', 'updated', 'created', 'vote'],
  'default: accepted, then by score. updated: newest first. created: oldest first',
);
export type AnswerOrder = Static<typeof AnswerOrder>;

export const answerCalls = defineCalls({
  'GET answer/page': {
    summary: 'A page of the answers to a question',
    access: 'optional',
    cacheable: true,
    input: Type.Object({
      ...Paging,
      question_id: ObjectId,
      order: Type.Optional(AnswerOrder),
      without_deleted: Type.Optional(
        Type.Boolean({ description: 'Otherwise staff also get deleted answers, and authors their own' }),
      ),
    }),
    reply: PageOf(Answer),
  },
  'GET answer/info': {
    summary: 'One answer, with its question',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ id: ObjectId }),
    reply: AnswerWithQuestion,
  },
  'POST answer': {
    summary: 'Answer a question',
    access: 'activated',
    input: Type.Object({
      question_id: ObjectId,
      content: Text(LIMITS.answerBody, 'not-blank'),
      ...ShownReaders,
      ...SetsFields,
      ...Captcha,
    }),
    reply: AnswerWithQuestion,
  },
  'PUT answer': {
    summary: 'Edit an answer, or suggest that edit',
    access: 'activated',
    input: Type.Object({
      ...Captcha,
      ...Editing,
      ...ShownReaders,
      id: ObjectId,
      content: Text(LIMITS.answerBody, 'not-blank'),
    }),
    reply: EditResult,
  },
  'DELETE answer': {
    summary: 'Delete an answer: staff, or its author unless it is accepted or voted up',
    access: 'activated',
    input: Type.Object({ ...Captcha, id: ObjectId }),
  },
  'POST answer/recover': {
    summary: 'Bring a deleted answer back',
    access: 'moderator',
    input: Type.Object({ answer_id: ObjectId }),
  },
  'POST answer/acceptance': {
    summary: 'Accept an answer; without one, withdraw the acceptance',
    access: 'activated',
    input: Type.Object({ question_id: ObjectId, answer_id: Type.Optional(ObjectIdOrZero) }),
  },
});
