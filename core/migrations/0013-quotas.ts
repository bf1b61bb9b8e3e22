import type { Migration } from '../src/kernel/database';
import { counter, real, text } from './columns';

export const quotaTables: Migration = {
  name: '0013-quotas',
  async up({ createTable, run }) {
    for (const name of ['max_documents', 'max_jobs', 'max_megabytes'])
      await run(`ALTER TABLE plugins ADD COLUMN ${name} INTEGER`);

    await createTable('document_totals', { slug: text(), generation: text(), documents: counter(), bytes: real() });
    await run('CREATE UNIQUE INDEX document_totals_generation ON document_totals (slug, generation)');
    await run(
      `INSERT INTO document_totals (slug, generation, documents, bytes)
       SELECT slug, generation, count(*), sum(octet_length(content)) FROM documents GROUP BY slug, generation`,
    );
  },
};
