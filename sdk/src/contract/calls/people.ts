import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { Text } from '../shapes/primitives';
import { UserBrief } from '../shapes/users';

const Username = Text({ min: 1, max: 500 });

export const peopleCalls = defineCalls({
  'GET user/info/search': {
    summary: 'Up to five other members whose username or name starts with the text',
    access: 'activated',
    input: Type.Object({ username: Username }),
    reply: Type.Array(UserBrief),
  },
});
