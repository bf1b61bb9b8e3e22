import { randomUUID } from 'node:crypto';
import type { Notice } from '@askloom/sdk/contract';
import { type Instance, keepText, readsRestricted } from '../../../host';
import { DAY } from '../../../kernel/clock';
import { allOf, insertAll, isIn, sql, type Tx } from '../../../kernel/database';
import { LimitError } from '../../../kernel/errors';
import { storable } from '../../../kernel/http';
import { digest } from '../../../kernel/secrets';
import { chosenLanguage, type Site } from '../../1-base/site';
import { notBot } from '../../2-members/accounts';
import { isInReadableSpace, pluginAccess, readersOf } from '../../3-content/access';
import { loadPosts, type Post } from '../../3-content/posts';
import { notifications } from './model';
import { queueNoticeMails } from './notice-mail';

/** For one member from one plugin, in any 24 hours. */
const MAX_ENTRIES = 50;
const MAX_MAILS = 10;
const MAX_RECEIVERS_IN_BATCH = 1000;

const receiversIn = new WeakMap<Tx, number>();

interface Receiver {
  id: number;
  language: string | null;
  /** How many entries they have had from the plugin in the last 24 hours. */
  recent: number;
}

function ensureRoom(tx: Tx, { to }: Notice): void {
  const receivers = (receiversIn.get(tx) ?? 0) + to.length;
  if (receivers > MAX_RECEIVERS_IN_BATCH)
    throw new LimitError(`The notices of one batch may go to ${MAX_RECEIVERS_IN_BATCH} members together`);
  receiversIn.set(tx, receivers);
}

async function deliver(site: Site, tx: Tx, { plugin, monitor }: Instance, notice: Notice, post?: Post): Promise<void> {
  const { slug } = plugin;
  const now = site.clock();
  const event = `plugin ${slug} ${notice.key === undefined ? randomUUID() : digest(notice.key)}`;
  const own = sql`FROM notifications WHERE user_id = users.id`;
  const isUntold = sql`NOT EXISTS (SELECT 1 ${own} AND event = ${event})`;

  await tx.lockName(`notices of ${slug}`);
  const untold = await tx.query<Receiver>(
    sql`SELECT id, language, (SELECT count(*) ${own} AND tab = 'inbox' AND updated_at > ${now - DAY} AND plugin = ${slug}) AS recent
      FROM users WHERE ${allOf(sql`id ${isIn(notice.to)} AND status <> 'deleted'`, notBot, isUntold, post && readersOf(post))}`,
  );
  // This is no error, which would undo whatever else the batch does for them.
  const receivers = untold.filter(({ recent }) => recent < MAX_ENTRIES);
  if (receivers.length < untold.length)
    tx.afterCommit(() =>
      monitor.passLimit(`notify: A member has had ${MAX_ENTRIES} notices in a day, so more are dropped`),
    );

  const messages = new Map<string, string>();
  const messageIn = (language: string): string => {
    const message = messages.get(language) ?? keepText(plugin, language, notice.message);
    messages.set(language, message);
    return message;
  };
  const entry = {
    tab: 'inbox',
    kind: 'from_plugin',
    event,
    subjectType: post ? 'post' : 'none',
    subjectId: post?.id ?? 0,
    plugin: slug,
    path: notice.path && storable(notice.path),
    unseen: true,
    createdAt: now,
    updatedAt: now,
  } as const;
  const rows = receivers.map((one) => ({ ...entry, userId: one.id, message: messageIn(chosenLanguage(site, one)) }));
  await insertAll(tx, notifications, rows);
  const mailed = receivers.filter(({ recent }) => recent < MAX_MAILS).map(({ id }) => id);
  await queueNoticeMails(site, tx, event, mailed);
}

export function provideNotices(site: Site): void {
  site.plugins.services.provideWrite('notify', async (notice, instance) => {
    if (instance.onTrial) return () => Promise.resolve();
    const access = await pluginAccess(site, readsRestricted(instance.plugin));
    return async (tx) => {
      ensureRoom(tx, notice);
      if (notice.postId === undefined) return deliver(site, tx, instance, notice);
      const post = (await loadPosts(tx, [notice.postId])).get(notice.postId);
      if (post && isInReadableSpace(access, post)) await deliver(site, tx, instance, notice, post);
    };
  });
}
