import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { sql } from '../../../kernel/database';
import { FileImporter } from '../../../modules/2-members/uploads';
import type { Step } from '../source';
import type { Context } from './surroundings';
import { named, selectRecords } from './tables';

const BATCH_SIZE = 20;

interface Use {
  id: number;
  kind: 'file' | 'avatar';
  name: string;
}

/** They come first, since an image's address holds its size. Each is the admin's until its owner has an account. */
export async function filesStep({ site, staging, places, adminId }: Context, root: string): Promise<Step> {
  const importer = new FileImporter(site);
  return {
    name: 'files',
    total: await staging.value(sql`SELECT count(*) FROM uses`),
    async pack(after, batch) {
      const uses = await staging.db.query<Use>(
        sql`SELECT * FROM uses WHERE id > ${after} ORDER BY id LIMIT ${BATCH_SIZE}`,
      );
      const records = await selectRecords<'file'>(
        staging,
        sql`WHERE ${named(
          'file',
          uses.map(({ name }) => name),
        )}`,
      );
      for (const { kind, name } of uses) {
        const {
          base64: inScratch,
          path: inRoot = '',
          name: filename = '',
        } = records.find(({ entry }) => entry.name === name) ?? {};
        batch.report.count(`${kind}s`);
        batch.before.push(async () => {
          const content = await readFile(inScratch ? path.join(staging.dir, inScratch) : path.join(root, inRoot));
          const file = { name: filename, content, userId: adminId };
          const stored =
            kind === 'avatar'
              ? await importer.saveImage(kind, file)
              : ((await importer.saveImage('post', file)) ?? (await importer.saveAttachment(file)));
          if (stored) batch.first.push((tx) => places.keep(tx, kind, [[name, stored]]));
          else batch.report.fit("avatars that are no usable image, replaced by the site's default");
        });
      }
      return uses.map(({ id }) => id);
    },
  };
}
