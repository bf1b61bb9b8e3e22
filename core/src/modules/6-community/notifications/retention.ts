import { DAY } from '../../../kernel/clock';
import { sql, type Sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { notifications } from './model';
import { postMails } from './post-mail';

// These rows make it harmless to get an event twice, so each is kept far longer than a job is retried.
const READ_KEPT_MS = 180 * DAY;
const UNREAD_KEPT_MS = 730 * DAY;
const POST_MAIL_KEPT_MS = 30 * DAY;

/**
 * Achievements stay, or the next vote on an old post would announce all that it ever earned as new.
 * So do mentions, or the next edit of an old post would tell everyone whom it names again.
 */
function expiredNotifications(now: number): Sql {
  return sql`tab = 'inbox' AND kind NOT IN ('mention_you', 'mention_your_group')
    AND (created_at <= ${now - UNREAD_KEPT_MS} OR (is_read AND created_at <= ${now - READ_KEPT_MS}))`;
}

export function declareRetention({ retention }: Site): void {
  retention.add({ table: notifications, key: 'id', expired: expiredNotifications });
  retention.add({ table: postMails, key: 'id', expired: (now) => sql`created_at <= ${now - POST_MAIL_KEPT_MS}` });
}
