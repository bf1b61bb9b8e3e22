import type { Migration } from '../src/kernel/database';
import { integer, primary, text, time } from './columns';

export const relatedQuestions: Migration = {
  name: '0021-related-questions',
  async up({ createTable }) {
    await createTable('related_questions', {
      question_id: primary(integer()),
      version: integer(),
      ids: text(),
      found_at: time(),
    });
  },
};
