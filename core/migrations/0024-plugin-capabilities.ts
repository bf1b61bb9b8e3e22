import type { Migration } from '../src/kernel/database';
import { integer, nullable, real, text } from './columns';

const STATEMENTS = [
  'CREATE UNIQUE INDEX field_values_once ON field_values (subject_id, subject_type, plugin, name)',
  'CREATE INDEX field_values_text ON field_values (plugin, name, subject_type, text_key, subject_id)',
  'CREATE INDEX field_values_number ON field_values (plugin, name, subject_type, number, subject_id)',
  'ALTER TABLE revisions ADD COLUMN fields TEXT',
  'ALTER TABLE revisions ADD COLUMN held_for TEXT',
  'ALTER TABLE plugins ADD COLUMN guard_deadline_ms INTEGER',
  'ALTER TABLE plugins ADD COLUMN guard_on_failure TEXT',
];

export const pluginCapabilities: Migration = {
  name: '0024-plugin-capabilities',
  async up({ createTable, run }) {
    await createTable('field_values', {
      subject_type: text(),
      subject_id: integer(),
      plugin: text(),
      name: text(),
      json: text(),
      text_key: nullable(text()),
      number: nullable(real()),
    });
    for (const statement of STATEMENTS) await run(statement);
  },
};
