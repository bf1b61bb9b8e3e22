import { LIMITS } from '@askloom/sdk/contract';
import { isIn, sql } from '../../../kernel/database';
import { type ImportBatch, slugFrom } from '../batch';
import { DEFAULT_SPACE } from './references';
import { type Context, loadSurroundings } from './surroundings';
import type { Staged } from './tables';

export async function packTags(context: Context, given: Staged<'tag'>[], batch: ImportBatch): Promise<void> {
  const { site, staging, adminId } = context;
  const around = await loadSurroundings(context, given);
  const mainOf = ({ entry, synonym_of: main }: Staged<'tag'>): string => (main ? slugFrom(main) : entry.name);
  const used = await staging.db.values<string>(
    sql`SELECT name FROM used_tags WHERE name ${isIn(given.flatMap((tag) => [tag.entry.name, mainOf(tag)]))}`,
  );
  for (const tag of given) {
    const { entry, recommended, reserved } = tag;
    const slug = entry.name;
    const name = Array.from((tag.display_name ?? tag.name).trim() || slug)
      .slice(0, LIMITS.tagName.max)
      .join('');
    const markdown = await around.rewrite(tag.description ?? '');
    const createdAt = entry.createdAt || site.clock();
    // A tag's name can give a secret away, so one that posts have is known only in their spaces.
    const spaces = tag.spaces ?? (used.includes(slug) || used.includes(mainOf(tag)) ? [] : [DEFAULT_SPACE]);
    batch.addTag({
      ...{ slug, name, markdown, recommended, reserved, createdAt },
      // The first question that has it, and is not deleted, brings it back.
      deleted: used.includes(slug) && !tag.spaces && !tag.synonym_of,
      spaceIds: spaces.flatMap((space) => around.space(space) ?? []),
      events: [
        {
          kind: 'created',
          actorId: around.member(tag.author) ?? adminId,
          createdAt,
          version: { title: name, slug, markdown },
        },
      ],
    });
  }
}

/** Before any thread, since a question counts for its tags' main tags. A tag that is in use here stays as it is. */
export function packSynonyms(given: Staged<'tag'>[], batch: ImportBatch): void {
  for (const { entry, synonym_of: main = '' } of given) {
    batch.after.push((tx) =>
      tx.query(
        sql`UPDATE tags SET main_tag_id = (SELECT coalesce(main_tag_id, id) FROM tags AS main WHERE main.slug = ${slugFrom(main)} AND coalesce(main.main_tag_id, main.id) <> tags.id)
          WHERE slug = ${entry.name} AND main_tag_id IS NULL AND follow_count = 0
            AND NOT EXISTS (SELECT 1 FROM question_tags WHERE tag_id = tags.id)
            AND NOT EXISTS (SELECT 1 FROM tags AS synonym WHERE synonym.main_tag_id = tags.id)`,
      ),
    );
    batch.after.push((tx) =>
      tx.query(
        sql`UPDATE tags SET deleted = false WHERE id = (SELECT main_tag_id FROM tags WHERE slug = ${entry.name})`,
      ),
    );
    batch.report.count('synonyms');
  }
}
