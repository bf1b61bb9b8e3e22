import type { ModelAttributes } from 'sequelize';
import type { Migration } from '../src/kernel/database';
import { counter, flag, nullable, primary, real, text, time } from './columns';

export const pluginTables: Migration = {
  name: '0004-plugins',
  async up({ createTable, run }) {
    await createTable('archives', { sha256: primary(text()), content: text() });

    await createTable('plugins', {
      slug: primary(text()),
      enabled: flag(),
      starts: counter(),
      position: counter(),
      archive: nullable(text()),
      generation: text(),
      data_version: counter(),
      indexed_as: nullable(text()),
      previous_archive: nullable(text()),
      previous_generation: nullable(text()),
      previous_data_version: counter(),
      staged_generation: nullable(text()),
      staged_is_stale: flag(),
    });

    const place = (): ModelAttributes => ({ slug: text(), generation: text(), collection: text(), name: text() });
    await createTable('documents', { ...place(), content: text() });
    await run('CREATE UNIQUE INDEX documents_place ON documents (slug, generation, collection, name)');

    await createTable('document_fields', { ...place(), field: text(), number_value: real(), text_value: text() });
    await run(
      'CREATE UNIQUE INDEX document_fields_place ON document_fields (slug, generation, collection, name, field)',
    );
    await run(
      'CREATE INDEX document_fields_value ON document_fields (slug, generation, collection, field, number_value, text_value, name)',
    );

    await createTable('challenges', { id_hash: primary(text()), provider: text(), secret: text(), expires_at: time() });
    await createTable('action_counts', { subject: primary(text()), count: counter(), last_at: time() });
  },
};
