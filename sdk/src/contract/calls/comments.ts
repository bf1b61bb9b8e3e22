import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { Comment, Emoji, Reaction } from '../shapes/comments';
import { Captcha, ObjectId, ObjectIdOrZero, OneOf, PageOf, Paging, Text } from '../shapes/primitives';
import { ShownReaders } from '../shapes/spaces';

const CommentText = Text(LIMITS.comment, 'not-blank');

const Reactions = Type.Object({ reaction_summary: Type.Array(Reaction) });

export const commentCalls = defineCalls({
  'GET comment/page': {
    summary: 'A page of the comments on a question or an answer',
    access: 'optional',
    cacheable: true,
    input: Type.Object({
      ...Paging,
      object_id: ObjectId,
      query_cond: Type.Optional(OneOf(['vote', 'created_at'], 'Best first, or newest first; oldest first by default')),
      comment_id: Type.Optional(Type.String({ maxLength: 32, description: 'Appended if it is not on the page' })),
    }),
    reply: PageOf(Comment),
  },
  'GET comment': {
    summary: 'One comment',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ id: ObjectId }),
    reply: Comment,
  },
  'POST comment': {
    summary: 'Comment on a question or an answer',
    access: 'activated',
    input: Type.Object({
      ...Captcha,
      object_id: ObjectId,
      original_text: CommentText,
      reply_comment_id: Type.Optional(ObjectIdOrZero),
      ...ShownReaders,
    }),
    reply: Comment,
  },
  'PUT comment': {
    summary: 'Edit a comment: its author for five minutes, staff at any time',
    access: 'activated',
    input: Type.Object({
      ...Captcha,
      comment_id: ObjectId,
      original_text: CommentText,
      base_text: Type.Optional(
        Type.String({
          description: 'The text that was edited. If the comment has another by now, the edit is refused',
        }),
      ),
    }),
    reply: Comment,
  },
  'DELETE comment': {
    summary: 'Delete a comment',
    access: 'activated',
    input: Type.Object({ ...Captcha, comment_id: ObjectId }),
  },
  'GET meta/reaction': {
    summary: 'The reactions to a question or an answer',
    access: 'optional',
    input: Type.Object({ object_id: ObjectId }),
    reply: Reactions,
  },
  'PUT meta/reaction': {
    summary: 'Add a reaction, or take it back',
    access: 'activated',
    input: Type.Object({ object_id: ObjectId, emoji: Emoji, reaction: OneOf(['activate', 'deactivate']) }),
    reply: Reactions,
  },
});
