import { DEFAULT_SPACE_ID, tagPath } from '@askloom/sdk/contract';
import { isIn, type Reader, sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import { follows } from '../../modules/3-content/follows';
import { tags, tagSpaces } from '../../modules/3-content/tags';
import { spaceName } from './people';
import { loadPortableTexts } from './portable-texts';
import { batchesOf, momentOf, type Records } from './rows';

export async function* tagRecords(site: Site, db: Reader): Records {
  for await (const batch of batchesOf(db, tags, sql`NOT deleted`)) {
    const ids = isIn(batch.map(({ id }) => id));
    const texts = await loadPortableTexts(
      site,
      db,
      batch.map(({ descriptionId }) => descriptionId),
    );
    const mains = await db.byIds(
      tags,
      batch.flatMap(({ mainTagId }) => mainTagId ?? []),
    );
    const known = await db.select(tagSpaces, sql`WHERE tag_id ${ids} ORDER BY space_id`);
    const followers = await db.select(follows, sql`WHERE object_type = 'tag' AND object_id ${ids} ORDER BY user_id`);
    for (const { id, slug, name, recommended, reserved, siteWide, ...tag } of batch) {
      const spaceIds = known.filter(({ tagId }) => tagId === id).map(({ spaceId }) => spaceId);
      yield {
        type: 'tag',
        name: slug,
        display_name: name,
        description: await texts.markdownOf(tag.descriptionId),
        synonym_of: mains.get(tag.mainTagId ?? 0)?.slug,
        recommended,
        reserved,
        spaces: [...new Set(siteWide ? [DEFAULT_SPACE_ID, ...spaceIds] : spaceIds)].map(spaceName),
        created_at: momentOf(tag.createdAt),
      };
      yield { type: 'address', path: tagPath(slug), tag: slug };
      for (const { userId, createdAt } of followers.filter(({ objectId }) => objectId === id))
        yield { type: 'follow', member: userId, tag: slug, created_at: momentOf(createdAt) };
    }
  }
}
