import type { MailKind } from '@askloom/sdk/contract';
import { DAY } from '../../../kernel/clock';
import { column, defineTable, type Reader, sql, type Tx } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { digest, newSecret } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';

const DEFAULTS: Record<MailKind, boolean> = {
  inbox: true,
  all_new_question: false,
  all_new_question_for_following_tags: false,
};

export const MAIL_KINDS = Object.keys(DEFAULTS) as MailKind[];

/** Only what a member has chosen, as 1 or 0, so that every account starts with the defaults. */
export const choices = defineTable('mail_choices', {
  userId: column.integer,
  kind: column.word<MailKind>(),
  wanted: column.counter,
  /** For the cap on mail about all new questions. */
  windowEndsAt: column.nullable(column.time),
  sentInWindow: column.counter,
});

/**
 * They never expire, so a member has one for each kind of mail, and every such mail carries it. Unlike the
 * codes that open an account, it is therefore stored as it is. All that it can do is stop mail.
 */
export const unsubscribeCodes = defineTable('unsubscribe_codes', {
  secretHash: column.text,
  userId: column.integer,
  kind: column.word<MailKind>(),
  /** Null for the codes from when each mail had its own. */
  secret: column.nullable(column.text),
});

export async function choicesOf(db: Reader, userId: number): Promise<Record<MailKind, boolean>> {
  const chosen = await db.select(choices, sql`WHERE user_id = ${userId}`);
  return { ...DEFAULTS, ...Object.fromEntries(chosen.map(({ kind, wanted }) => [kind, wanted === 1])) };
}

export async function choose(tx: Tx, userId: number, kind: MailKind, wanted: boolean): Promise<void> {
  await tx.query(
    sql`INSERT INTO mail_choices (user_id, kind, wanted) VALUES (${userId}, ${kind}, ${Number(wanted)})
      ON CONFLICT (user_id, kind) DO UPDATE SET wanted = excluded.wanted`,
  );
}

const CAPPED = { kind: 'all_new_question', most: 50, windowMs: 7 * DAY } as const;

/** Whether a member can be sent another mail about any new question. */
export async function hasAllowance(site: Site, tx: Tx, userId: number): Promise<boolean> {
  const choice = await tx.lock(choices, { userId, kind: CAPPED.kind });
  return !choice?.windowEndsAt || choice.windowEndsAt <= site.clock() || choice.sentInWindow < CAPPED.most;
}

/** The window opens with its first mail. */
export async function spendAllowance(site: Site, tx: Tx, userId: number): Promise<void> {
  const key = { userId, kind: CAPPED.kind };
  const isOpen = ((await tx.find(choices, key))?.windowEndsAt ?? 0) > site.clock();
  await (isOpen
    ? tx.increment(choices, key, { sentInWindow: 1 })
    : tx.update(choices, key, { windowEndsAt: site.clock() + CAPPED.windowMs, sentInWindow: 1 }));
}

export async function unsubscribeCodeFor(site: Site, userId: number, kind: MailKind): Promise<string> {
  const [known] = await site.db.select(
    unsubscribeCodes,
    sql`WHERE user_id = ${userId} AND kind = ${kind} AND secret IS NOT NULL`,
  );
  if (known?.secret) return known.secret;
  const secret = newSecret();
  const added = await site.db.write((tx) =>
    tx.insertIfNew(unsubscribeCodes, { secretHash: digest(secret), userId, kind, secret }),
  );
  return added ? secret : unsubscribeCodeFor(site, userId, kind);
}

/** A mail about a new question stops both kinds of those. A code works any number of times. */
export function unsubscribe({ db }: Site, secret: string): Promise<void> {
  return db.write(async (tx) => {
    const code = await tx.find(unsubscribeCodes, { secretHash: digest(secret.trim()) });
    if (!code) throw new Refusal('error.email.verify_url_expired');
    for (const kind of MAIL_KINDS) {
      if ((kind === 'inbox') === (code.kind === 'inbox')) await choose(tx, code.userId, kind, false);
    }
  });
}
