import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { SetsFields } from '../shapes/fields';
import { AnswerWithQuestion, QuestionDetail } from '../shapes/posts';
import { Captcha, ObjectId, OneOf, SpaceSlug, Text, TextUpTo, UserId } from '../shapes/primitives';
import { Editing, EditResult } from '../shapes/revisions';
import { ShownReaders, Warned } from '../shapes/spaces';
import { TagInput } from '../shapes/tags';

const written = {
  ...Captcha,
  title: Text(LIMITS.title, 'not-blank'),
  content: Text(LIMITS.questionBody, 'not-blank'),
  tags: Type.Array(TagInput, { minItems: LIMITS.tagsPerQuestion.min, maxItems: LIMITS.tagsPerQuestion.max }),
};

const asking = { ...written, space: Type.Optional(SpaceSlug), ...ShownReaders, ...SetsFields };

const inviting = {
  ...Captcha,
  id: ObjectId,
  invite_user: Type.Optional(Type.Array(TextUpTo(100), { maxItems: LIMITS.invitations.max })),
  remove_user_ids: Type.Optional(
    Type.Array(UserId, {
      maxItems: LIMITS.invitations.max,
      description:
        'With this, even empty, the rest of the list stays, `invite_user` is added to it, and an unknown name is refused',
    }),
  ),
};

const OneQuestion = Type.Object({ question_id: ObjectId });

export const questionCommands = defineCalls({
  'POST question': {
    summary: 'Ask a question, or publish an article',
    access: 'activated',
    input: Type.Object({
      ...asking,
      is_article: Type.Optional(Type.Boolean({ description: 'It is to take no answers' })),
    }),
    reply: QuestionDetail,
  },
  'POST question/answer': {
    summary: 'Ask a question and answer it, both or neither',
    access: 'activated',
    input: Type.Object({
      ...asking,
      answer_content: Text(LIMITS.answerBody, 'not-blank'),
      answer_fields: SetsFields.fields,
    }),
    reply: AnswerWithQuestion,
  },
  'PUT question': {
    summary: 'Edit a question, or suggest that edit',
    access: 'activated',
    input: Type.Object({ ...written, ...Editing, ...ShownReaders, id: ObjectId }),
    reply: Type.Object({ ...EditResult.properties, url_title: Type.String() }),
  },
  'DELETE question': {
    summary: 'Delete a question: staff, or its author while nobody has put work into it',
    access: 'activated',
    input: Type.Object({ ...Captcha, id: ObjectId }),
  },
  'POST question/recover': { summary: 'Bring a deleted question back', access: 'moderator', input: OneQuestion },
  'PUT question/status': {
    summary: 'Close a question',
    access: 'moderator',
    input: Type.Object({
      id: ObjectId,
      close_type: Type.Integer({ description: 'A reason_type from reasons' }),
      close_msg: Type.Optional(TextUpTo(LIMITS.reasonText.max)),
    }),
  },
  'PUT question/reopen': { summary: 'Reopen a closed question', access: 'moderator', input: OneQuestion },
  'PUT question/operation': {
    summary: 'Pin or unlist a question, or undo that. A question is never both',
    access: 'moderator',
    input: Type.Object({ id: ObjectId, operation: OneOf(['pin', 'unpin', 'hide', 'show']) }),
  },
  'PUT question/invite': {
    summary: 'Replace the list of those who are invited to answer',
    access: 'activated',
    input: Type.Object(inviting),
  },
  'PUT question/invitees': {
    summary: 'The same, with groups, and with a warning about those of their members who cannot read it',
    access: 'activated',
    input: Type.Object({
      ...inviting,
      invite_groups: Type.Optional(
        Type.Array(TextUpTo(100), {
          maxItems: LIMITS.invitedGroups.max,
          description: 'The handles of all the groups to be invited. Without it they stay as they are',
        }),
      ),
    }),
    reply: Type.Object(Warned),
  },
  'POST collection/switch': {
    summary: 'Bookmark a question, or undo that',
    access: 'activated',
    input: Type.Object({ object_id: ObjectId, bookmark: Type.Optional(Type.Boolean()) }),
    reply: Type.Object({ object_collection_count: Type.Integer() }),
  },
});
