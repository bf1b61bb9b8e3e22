import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { FiltersByFields } from '../shapes/fields';
import { PostStatus } from '../shapes/posts';
import { ObjectId, OneOf, PageOf, Paging, SpaceSlug, Text, TextUpTo, Time } from '../shapes/primitives';
import { Entry, PersonalAnswer, PersonalQuestion, questionFigures, QuestionPointer } from '../shapes/profiles';
import { RankedUser, UserProfile } from '../shapes/profiles';
import { UserBrief } from '../shapes/users';

const Username = Text({ min: 1, max: 500 });

const Named = Type.Object({ username: Username });

const PostsOf = Type.Object({
  ...Paging,
  username: Username,
  order: Type.Optional(OneOf(['newest', 'active', 'hot', 'score', 'unanswered'])),
});

const EntriesOf = Type.Object({
  ...Paging,
  username: Type.Optional(Type.String({ maxLength: 500, description: "The caller's by default" })),
});

export const peopleCalls = defineCalls({
  'GET user/info/search': {
    summary:
      'Up to five other members whose username or name starts with the text. With a question or a space, only its readers',
    access: 'activated',
    input: Type.Object({
      username: Username,
      question_id: Type.Optional(ObjectId),
      space: Type.Optional(SpaceSlug),
    }),
    reply: Type.Array(UserBrief),
  },
  'GET user/ranking': {
    summary: 'Who gained the most reputation and cast the most votes in seven days, and the staff',
    access: 'optional',
    cacheable: true,
    reply: Type.Object({
      users_with_the_most_reputation: Type.Array(RankedUser),
      users_with_the_most_vote: Type.Array(RankedUser),
      staffs: Type.Array(RankedUser),
    }),
  },
  'GET user/page': {
    summary: 'The members whose username or name holds the text, by reputation',
    access: 'optional',
    input: Type.Object({ ...Paging, query: Type.Optional(TextUpTo(500)), ...FiltersByFields }),
    reply: PageOf(UserBrief),
  },
  'GET user/staff': {
    summary: 'The admins and moderators whose username or name holds the text',
    access: 'optional',
    input: Type.Object({ username: Type.Optional(TextUpTo(500)), page_size: Paging.page_size }),
    reply: Type.Array(UserBrief),
  },
  'GET user/privileges': {
    summary: 'What reputation earns on this site, lowest first, and what the caller holds',
    access: 'optional',
    reply: Type.Array(
      Type.Object({ action: Type.String(), label: Type.String(), rank: Type.Integer(), held: Type.Boolean() }),
    ),
  },
  'GET personal/user/info': {
    summary: "A member's profile",
    access: 'optional',
    cacheable: true,
    input: Named,
    reply: UserProfile,
  },
  'GET personal/qa/top': {
    summary: "A member's five best questions and answers",
    access: 'optional',
    cacheable: true,
    input: Named,
    reply: Type.Object({ question: Type.Array(PersonalQuestion), answer: Type.Array(PersonalAnswer) }),
  },
  'GET personal/question/page': {
    summary: "A member's questions; they and staff also get pending and unlisted ones",
    access: 'optional',
    cacheable: true,
    input: PostsOf,
    reply: PageOf(PersonalQuestion),
  },
  'GET personal/answer/page': {
    summary: "A member's answers; they and staff also get pending ones",
    access: 'optional',
    cacheable: true,
    input: PostsOf,
    reply: PageOf(PersonalAnswer),
  },
  'GET personal/collection/page': {
    summary: "The caller's bookmarks, newest first",
    access: 'activated',
    input: Type.Object(Paging),
    reply: PageOf(
      Type.Object({
        ...QuestionPointer.properties,
        ...questionFigures,
        id: ObjectId,
        status: PostStatus,
        create_time: Time,
        user_info: UserBrief,
      }),
    ),
  },
  'GET personal/comment/page': {
    summary: "A member's comments, newest first",
    access: 'optional',
    input: EntriesOf,
    reply: PageOf(Type.Object({ ...Entry.properties, comment_id: ObjectId, content: Type.String() })),
  },
  'GET personal/rank/page': {
    summary: 'The gains in reputation that a member still has, newest first. They themselves get their losses too',
    access: 'optional',
    input: EntriesOf,
    reply: Type.Object({
      ...PageOf(Type.Object({ ...Entry.properties, reputation: Type.Integer(), rank_type: Type.String() })).properties,
      other_reputation: Type.Optional(
        Type.Integer({ description: 'For the member: what their total has besides the entries' }),
      ),
    }),
  },
  'GET personal/vote/page': {
    summary: "The caller's votes on questions and answers, newest first",
    access: 'activated',
    input: Type.Object(Paging),
    reply: PageOf(Type.Object({ ...Entry.properties, vote_type: Type.String() })),
  },
});
