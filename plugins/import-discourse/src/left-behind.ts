// What the report says of all that does not come along.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Forum } from './forum';
import { tookPasswords } from './members';

const UNREAD_TABLES = {
  chat_messages: 'chat messages',
  drafts: 'drafts',
  user_badges: 'awards of badges',
  poll_votes: 'votes in polls',
  post_voting_comments: 'comments of the Post Voting plugin',
  post_voting_votes: 'votes of the Post Voting plugin',
  custom_emojis: 'custom emoji',
  user_associated_accounts: 'links to outside logins',
  single_sign_on_records: 'links to outside logins',
};

export function* leftBehindRecords(forum: Forum, hasUrl: boolean): Generator<ArchiveRecord> {
  for (const [table, what] of Object.entries(UNREAD_TABLES)) forum.skip(what, forum.rowCounts.get(table) ?? 0);
  forum.skip('expired passwords', [...forum.passwords.values()].filter((password) => !password).length);
  for (const [what, count] of forum.skipped) yield { type: 'skipped', what, count };

  const { size } = forum.withSecondFactor;
  const notes = [
    size > 0 && `Second factors and passkeys do not come along. Members who must set theirs up again: ${size}.`,
    !tookPasswords(forum) && 'The site had password login switched off, so its old passwords are left behind.',
    !hasUrl &&
      "The backup does not name the site's address. Give the old address as an option, so that full links are rewritten.",
  ];
  for (const text of notes) if (text) yield { type: 'note', text };
}
