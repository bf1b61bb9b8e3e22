import { DUPLICATE_REASON } from '@askloom/sdk/contract';
import { sql } from '../../kernel/database';
import type { Site } from '../../modules/1-base/site';
import type { StoredText } from '../../modules/1-base/texts';
import { linkedPosts, POSTS_IN_THREADS, renderBody, replaceText } from '../../modules/3-content/posts';
import { replaceLinks } from '../../modules/3-content/questions';
import type { Bases, Plan, Step } from './source';

const BATCH_SIZE = 200;

interface Linking extends Pick<StoredText, 'id' | 'type' | 'markdown' | 'mentions'> {
  sourceId: number;
  closeNote: string | null;
}

/** A post may point at one that came in after it, so links are made once all are there. */
export function linkPosts(site: Site, { postBase }: Bases, plan: Plan): Step {
  return {
    name: 'links in texts',
    total: 0,
    async pack(after, batch) {
      const rows = await site.db.backgroundReader.query<Linking>(
        sql`SELECT posts.id, questions.id AS source_id, type, markdown, mentions,
            CASE WHEN type = 'question' AND close_reason = ${DUPLICATE_REASON} THEN close_note END AS close_note
          FROM ${POSTS_IN_THREADS}
          WHERE posts.id > ${Math.max(after, postBase)} AND posts.id <= ${postBase + plan.keys.posts}
            AND (markdown LIKE '%/questions/%' OR markdown LIKE '%#%' OR (type = 'question' AND close_note IS NOT NULL))
          ORDER BY posts.id LIMIT ${BATCH_SIZE}`,
      );
      for (const { id: postId, sourceId, type, markdown, mentions, closeNote } of rows) {
        if (closeNote)
          batch.after.push((tx) => replaceLinks(site, tx, { postId, sourceId, asDuplicate: true }, closeNote));
        if ((await linkedPosts(site, site.db.backgroundReader, markdown)).length === 0) continue;
        // Only an `#id` renders differently now that its post exists.
        const body = /#\w/.test(markdown) && (await renderBody(site, markdown, type, { html: '', mentions }));
        if (body) batch.after.push((tx) => replaceText(site, tx, postId, body));
        batch.after.push((tx) => replaceLinks(site, tx, { postId, sourceId }, markdown));
      }
      return rows.map(({ id }) => id);
    },
  };
}
