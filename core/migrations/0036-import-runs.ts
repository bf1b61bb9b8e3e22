import type { Migration } from '../src/kernel/database';
import { bigInteger, counter, flag, key, nullable, text, time } from './columns';

export const importRunTable: Migration = {
  name: '0036-import-runs',
  async up({ createTable }) {
    await createTable('import_runs', {
      id: key(),
      name: text(),
      version: text(),
      bytes: bigInteger(),
      received: bigInteger(),
      status: text(),
      importer: nullable(text()),
      options: text(),
      is_confirmed: flag(),
      attempt: counter(),
      progress: nullable(text()),
      report: nullable(text()),
      error: nullable(text()),
      updated_at: time(),
    });
  },
};
