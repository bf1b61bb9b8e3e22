import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { VoteStatus } from '../shapes/posts';
import { Captcha, ObjectId } from '../shapes/primitives';

const Toggle = Type.Object({ object_id: ObjectId, is_cancel: Type.Optional(Type.Boolean()) });

const Ballot = Type.Object({ ...Toggle.properties, ...Captcha });

const Tally = Type.Object({
  up_votes: Type.Integer(),
  down_votes: Type.Integer(),
  votes: Type.Integer({ description: 'Up minus down' }),
  vote_status: VoteStatus,
});

export const voteCalls = defineCalls({
  'POST vote/up': { summary: 'Vote a post up, or cancel that', access: 'activated', input: Ballot, reply: Tally },
  'POST vote/down': { summary: 'Vote a post down, or cancel that', access: 'activated', input: Ballot, reply: Tally },
  'POST follow': {
    summary: 'Follow a question or a tag, or cancel that',
    access: 'activated',
    input: Toggle,
    reply: Type.Object({ follows: Type.Integer(), is_followed: Type.Boolean() }),
  },
});
