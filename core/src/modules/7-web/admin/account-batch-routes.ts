// A long list of accounts is added in the background. The passwords stay in the memory of the node that was sent them,
// so it is not a job: only its progress is stored, where any node can report it.
import { DAY, MINUTE } from '../../../kernel/clock';
import { column, defineTable, type RowOf, sql, type Tx } from '../../../kernel/database';
import { type Message, Refusal } from '../../../kernel/errors';
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { type AddAccounts, checkAccounts } from '../../2-members/accounts';
import { badLine, readAccountLines } from './account-lines';

export const batches = defineTable('account_batches', {
  id: column.generatedKey,
  total: column.integer,
  prepared: column.counter,
  status: column.word<'running' | 'done' | 'failed'>(),
  /** A message, as JSON. */
  problem: column.nullable(column.text),
  updatedAt: column.time,
});

const REPORT_EVERY = 5;

/** A batch that has been silent for this long was on a node that crashed. */
const SILENCE_MS = 5 * MINUTE;

/** Only the page that started a batch asks for its outcome. */
const KEPT_MS = 7 * DAY;

const INTERRUPTED: Message = { key: 'bulk.interrupted' };

export function batchRoutes(site: Site, api: Api): void {
  const { db } = site;
  const stopping = new AbortController();
  const running = new Set<Promise<void>>();

  site.retention.add({ table: batches, key: 'id', expired: (now) => sql`updated_at <= ${now - KEPT_MS}` });

  site.stopping.tapPromise('account-batches', async () => {
    stopping.abort();
    await Promise.all(running);
  });

  const note = (tx: Tx, id: number, changes: Partial<RowOf<typeof batches>>): Promise<void> =>
    tx.update(batches, { id }, { ...changes, updatedAt: site.clock() });

  async function run(id: number, add: AddAccounts): Promise<void> {
    try {
      await add({
        async onPrepared(prepared) {
          stopping.signal.throwIfAborted();
          if (prepared % REPORT_EVERY === 0) await db.write((tx) => note(tx, id, { prepared }));
        },
        onAdded: (tx) => note(tx, id, { status: 'done' }),
      });
    } catch (err) {
      if (!(err instanceof Refusal)) site.log.warn({ err }, 'A batch of accounts was not added');
      const problem = JSON.stringify(err instanceof Refusal ? err.text : INTERRUPTED);
      await db.write((tx) => note(tx, id, { status: 'failed', problem })).catch(() => undefined);
    }
  }

  api.on('POST admin/users/batch', async ({ viewer, input }) => {
    const lines = readAccountLines(site, input);
    const add = await checkAccounts(site, viewer.id, lines, ({ line }, key) => badLine(line, { key }));
    const { id } = await db.write((tx) =>
      tx.insert(batches, { total: lines.length, status: 'running', updatedAt: site.clock() }),
    );
    const work: Promise<void> = run(id, add).finally(() => running.delete(work));
    running.add(work);
    return { id };
  });

  api.on('GET admin/users/batch', async ({ input: { id }, t }) => {
    const batch = await db.find(batches, { id });
    if (!batch) throw new Refusal('error.object.not_found');
    const { total, prepared, status } = batch;
    const isLost = status === 'running' && site.clock() - batch.updatedAt > SILENCE_MS;
    const problem = isLost ? INTERRUPTED : (JSON.parse(batch.problem ?? 'null') as Message | null);
    return {
      total,
      prepared: status === 'done' ? total : prepared,
      status: isLost ? ('failed' as const) : status,
      error: problem ? t(problem.key, problem.values) : '',
    };
  });
}
