import type { Migration } from '../src/kernel/database';

const WAITING_FLAG = "outcome = 'waiting' AND flagger_id IS NOT NULL";
const BY_MEMBER_AND_SUBJECT = `FROM review_items WHERE ${WAITING_FLAG} GROUP BY flagger_id, user_id, post_id`;
/** Its text is an address, which no other can be joined to. */
const DUPLICATE_REASON = 60;

/** Of a member's waiting flags on one post or profile, the newest stays, with the texts of all. */
export const repeatedFlags: Migration = {
  name: '0018-repeated-flags',
  async up({ run }) {
    await run(`UPDATE review_items SET note = coalesce((
        SELECT substr(string_agg(note, '\n\n'), 1, 2000) FROM (
          SELECT note FROM review_items AS other
          WHERE ${WAITING_FLAG} AND flagger_id = review_items.flagger_id AND user_id = review_items.user_id
            AND coalesce(post_id, 0) = coalesce(review_items.post_id, 0) AND motive <> ${DUPLICATE_REASON} AND note <> ''
          GROUP BY note ORDER BY max(id) DESC
        ) AS notes), '')
      WHERE motive <> ${DUPLICATE_REASON} AND id IN (SELECT max(id) ${BY_MEMBER_AND_SUBJECT} HAVING count(*) > 1)`);
    await run(`UPDATE review_items SET outcome = 'removed'
      WHERE ${WAITING_FLAG} AND id NOT IN (SELECT max(id) ${BY_MEMBER_AND_SUBJECT})`);
  },
};
