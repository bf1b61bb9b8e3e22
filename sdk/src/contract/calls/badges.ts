import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { BadgeBrief } from '../shapes/badges';
import { ObjectId, OneOf, PageOf, Paging, Text, Time } from '../shapes/primitives';
import { PostAddress } from '../shapes/review';
import { UserBrief } from '../shapes/users';

const access = 'optional';
const Status = OneOf(['active', 'inactive']);
const Username = Text({ min: 1, max: 100 });

const counted = {
  ...BadgeBrief.properties,
  award_count: Type.Integer(),
  earned_count: Type.Integer({ description: 'How often the caller has earned it' }),
};

const earnedBy = {
  access,
  cacheable: true,
  input: Type.Object({ username: Username }),
  reply: PageOf(Type.Object({ ...BadgeBrief.properties, earned_count: Type.Integer() })),
} as const;

export const badgeCalls = defineCalls({
  'GET badges': {
    summary: 'The active badges, in their groups',
    access,
    cacheable: true,
    reply: Type.Array(Type.Object({ group_name: Type.String(), badges: Type.Array(Type.Object(counted)) })),
  },
  'GET badge': {
    summary: 'One active badge',
    access,
    input: Type.Object({ id: ObjectId }),
    reply: Type.Object({ ...counted, is_single: Type.Boolean() }),
  },
  'GET badge/awards/page': {
    summary: 'Who has earned a badge, newest first',
    access,
    input: Type.Object({ ...Paging, badge_id: ObjectId, username: Type.Optional(Username) }),
    reply: PageOf(
      Type.Object({
        ...Type.Omit(PostAddress, ['title']).properties,
        object_type: Type.String({ description: 'This and the ids are empty unless a post that is on show earned it' }),
        url_title: Type.String({ description: 'The title itself' }),
        slug: Type.String({ description: "The title's form in an address" }),
        created_at: Time,
        author_user_info: UserBrief,
      }),
    ),
  },
  'GET badge/user/awards': { summary: "A member's badges, last earned first", ...earnedBy },
  'GET badge/user/awards/recent': { summary: 'The ten that a member earned last', ...earnedBy },
});

export const adminBadgeCalls = defineCalls({
  'GET admin/badges': {
    summary: 'Every badge',
    access: 'admin',
    input: Type.Object({
      ...Paging,
      status: Type.Optional(Status),
      q: Type.Optional(Type.String({ maxLength: 100, description: 'Part of a name, or badge:<id>. Overrides status' })),
    }),
    reply: PageOf(
      Type.Object({ ...BadgeBrief.properties, group_name: Type.String(), award_count: Type.Integer(), status: Status }),
    ),
  },
  'PUT admin/badge/status': {
    summary: 'An inactive badge is neither awarded nor shown. Its awards return with it',
    access: 'admin',
    input: Type.Object({ id: ObjectId, status: Status }),
  },
});
