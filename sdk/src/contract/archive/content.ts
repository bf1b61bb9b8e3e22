// An archive's posts, and what belongs to them.
import { Type } from '@sinclair/typebox';
import { described, OneOf } from '../shapes/primitives';
import { Amount, Authorship, Flag, Format, id, maybeId, Moment, recordOf, text } from './fields';

const Tags = Type.Optional(Type.Array(Type.String(), { description: 'Names. A tag needs no record of its own' }));

/** A question keeps the sum of its answers' scores. */
const Score = Type.Integer({ minimum: -1_000_000, maximum: 1_000_000 });

const post = {
  id: id('Unique among all questions, articles, answers and comments'),
  body: Type.String({ description: 'It may link to `archive:KIND/ID`, for a post, file, member, space or tag' }),
  format: Format,
  ...Authorship,
  status: Type.Optional(OneOf(['published', 'held', 'deleted'], 'Staff and the author can read the last two')),
  score: Type.Optional(described(Score, 'In all, with or without records of votes. By default their sum')),
  licence: text('Shown under it'),
  source_url: text('The original, if the licence asks for a link to it'),
};

const edited = { edited_at: Moment, editor: maybeId('A member. These two are for a post that has no revisions') };

const thread = {
  ...post,
  ...edited,
  title: Type.String(),
  tags: Tags,
  space: maybeId('A space; `default` by default'),
  views: Type.Optional(Amount),
  active_at: Moment,
  pinned: Flag,
  unlisted: Type.Optional(Type.Boolean({ description: 'It opens for whoever has its link and may read its space' })),
  closed_at: Moment,
  close_reason: Type.Optional(OneOf(['duplicate', 'off_topic', 'unclear', 'other'], 'This or the time closes it')),
  close_note: text(),
  duplicate_of: maybeId('A question'),
};

export const question = recordOf('question', 'A question', {
  ...thread,
  accepted_answer: maybeId('One of its answers'),
});

export const article = recordOf('article', 'An article, which takes comments but no answers', {
  ...thread,
  editors: Type.Optional(Type.Array(id('A member'))),
  editor_groups: Type.Optional(Type.Array(id('A group'))),
});

export const answer = recordOf('answer', 'An answer', { ...post, ...edited, question: id('A question') });

export const comment = recordOf('comment', 'A comment', {
  ...post,
  post: id('A question, an article or an answer'),
  reply_to: maybeId('An earlier comment on that post'),
  reply_to_member: maybeId('A member'),
});

export const revision = recordOf(
  'revision',
  'One version of a post, the first and the present one too. What it leaves out is as in the one before, or else as now',
  {
    post: id('A question, an article or an answer'),
    ...Authorship,
    title: text(),
    body: text(),
    format: Format,
    tags: Tags,
    summary: text(),
  },
);

export const vote = recordOf('vote', "A member's vote", {
  post: id('A post of any kind'),
  member: id('A member'),
  value: OneOf([1, -1]),
  created_at: Moment,
});

export const bookmark = recordOf('bookmark', "A member's bookmark", {
  post: id('A post of any kind, which stands for its thread'),
  member: id('A member'),
  created_at: Moment,
});

export const follow = recordOf('follow', 'A member follows one of a thread, a tag and a space', {
  member: id('A member'),
  post: maybeId('A post of any kind, which stands for its thread'),
  tag: text("A tag's name"),
  space: maybeId('A space'),
  created_at: Moment,
});

export const tag = recordOf('tag', 'A tag. One that the site has already stays as it is', {
  name: Type.String(),
  display_name: text(),
  description: text(),
  format: Format,
  synonym_of: text("Another tag's name"),
  recommended: Flag,
  reserved: Flag,
  spaces: Type.Optional(
    Type.Array(id('A space'), { description: 'Where it is known if no post has it; by default, in `default`' }),
  ),
  ...Authorship,
});

export const file = recordOf('file', 'An image or an attachment. It comes in only if a text or an avatar uses it', {
  id: id('Unique among files'),
  name: Type.String({ description: 'What it is saved as' }),
  path: text("Where it lies, from the archive's folder, with forward slashes"),
  base64: text('Its content, in place of a path'),
  author: maybeId('A member'),
  created_at: Moment,
});
