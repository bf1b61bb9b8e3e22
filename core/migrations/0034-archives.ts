import type { Migration } from '../src/kernel/database';
import { integer, key, nullable, primary, reference, text, unique } from './columns';

export const archiveTables: Migration = {
  name: '0034-archives',
  async up({ createTable, run }) {
    await createTable('old_sites', { id: key(), source: unique(text()), urls: text(), rules: text() });
    await createTable('old_addresses', {
      path: primary(text()),
      site_id: primary(reference('old_sites')),
      post_id: nullable(integer()),
      user_id: nullable(integer()),
      space_id: nullable(integer()),
      tag_id: nullable(integer()),
      upload: nullable(text()),
    });
    await run('CREATE INDEX old_addresses_of_member ON old_addresses (user_id) WHERE user_id IS NOT NULL');
    await createTable('import_places', {
      source: primary(text()),
      kind: primary(text()),
      name: primary(text()),
      place: text(),
    });
  },
};
