import type { Emoji } from '@askloom/sdk/contract';
import { column, defineTable } from '../../../kernel/database';

export const reactions = defineTable('reactions', {
  id: column.generatedKey,
  postId: column.integer,
  emoji: column.word<Emoji>(),
  userId: column.integer,
});

export const EMOJIS: Emoji[] = ['heart', 'smile', 'frown'];
