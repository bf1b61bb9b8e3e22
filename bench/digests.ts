import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { eventually } from '@askloom/sdk/testing';
import { type Database, raw, sql } from '../core/src/kernel/database';
import { cpuMsOf, memoryMbOf } from './processes';
import { type BenchSite, databaseOf, fillSite, startBuild } from './site';
import { timed } from './strain';

const DAY_MS = 24 * 60 * 60 * 1000;
const QUIET_MS = 20_000;
const PROBE_EVERY_MS = 50;
const NEW_QUESTIONS = 100;
const FOLLOWED_TAGS = 5;

interface Sink {
  port: number;
  recipients: string[];
  close: () => void;
}

/** Takes every mail at once, which is the hardest on the site. `smtp-server` would wait 0.1 s before each greeting. */
async function startSink(): Promise<Sink> {
  const recipients: string[] = [];
  const server = createServer({ noDelay: true }, (socket) => {
    let [isInData, recipient] = [false, ''];
    socket.on('error', () => undefined).write('220 sink\r\n');
    createInterface({ input: socket, crlfDelay: Infinity })
      .on('line', (line) => {
        if (isInData && line !== '.') return;
        if (isInData) recipients.push(recipient);
        else recipient = /^RCPT TO:<(.*)>/.exec(line)?.[1] ?? recipient;
        isInData = line === 'DATA';
        socket.write(isInData ? '354 go on\r\n' : '250 ok\r\n');
      })
      .on('error', () => undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, recipients, close: () => server.close() };
}

/** Each follows five of the busiest tags, in which the latest questions have just been asked. */
async function addReaders(db: Database, count: number): Promise<void> {
  const readers = sql`FROM users WHERE username LIKE 'reader-%'`;
  await db.write(async (tx) => {
    await tx.query(sql`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
      INSERT INTO users (username, display_name, display_name_key, email, role, status, verified, created_at, status_changed_at)
      SELECT 'reader-' || i, 'Reader', 'reader', 'reader-' || i || '@example.org', 'user', 'normal', true, 0, 0 FROM n`);
    await tx.query(
      sql`INSERT INTO mail_choices (user_id, kind, wanted) SELECT id, 'all_new_question_for_following_tags', 1 ${readers}`,
    );
    const tagIds = await tx.values(sql`SELECT id FROM tags ORDER BY question_count DESC LIMIT ${2 * FOLLOWED_TAGS}`);
    for (const [index, tagId] of tagIds.entries())
      await tx.query(
        sql`INSERT INTO follows SELECT id, 'tag', ${raw(`${tagId}`)}, 0 ${readers} AND id % 2 = ${index % 2}`,
      );
    await tx.query(sql`UPDATE questions SET created_at = ${Date.now() - DAY_MS / 2}
      WHERE id IN (SELECT id FROM questions ORDER BY id DESC LIMIT ${NEW_QUESTIONS})`);
  });
  await db.driver.analyze();
}

/** As if it were now 8:00. */
function makeDue(db: Database): Promise<unknown> {
  return db.write(async (tx) => {
    await tx.query(sql`INSERT INTO digests (user_id, frequency, due_at, covered_until, sent_at, suggested)
      SELECT id, 'daily', 0, ${raw(`${Date.now() - DAY_MS}`)}, 0, '[]' FROM users WHERE username LIKE 'reader-%'`);
    await tx.query(sql`UPDATE jobs SET run_at = 0 WHERE queue = 'digests-due'`);
  });
}

/** Makes each kind of request in turn until `work` ends, and gives the milliseconds of each, by kind. */
async function latenciesDuring(
  { site, member, questions }: BenchSite,
  work: Promise<unknown>,
): Promise<Map<string, number[]>> {
  let turn = 0;
  const idNow = (): string => questions[turn % questions.length]?.id ?? '';
  const probes: Record<string, () => Promise<unknown>> = {
    'Question page, not cached': async () => (await fetch(`${site.url}/questions/${idNow()}?n=${turn}`)).arrayBuffer(),
    'Question list, member': () => member.call('GET question/page', {}),
    Search: () => member.call('GET search', { q: 'quokka' }),
    'A bookmark': () => member.call('POST collection/switch', { object_id: idNow(), bookmark: Math.random() < 0.5 }),
  };
  const times = new Map(Object.keys(probes).map((name): [string, number[]] => [name, []]));
  const over = new AbortController();
  const ended = work.finally(() => over.abort());
  for (; !over.signal.aborted; turn += 1) {
    for (const [name, probe] of Object.entries(probes)) {
      times.get(name)?.push(await timed(probe));
      await delay(PROBE_EVERY_MS);
    }
  }
  await ended;
  return times;
}

function percentiles(times: number[] = []): string {
  const sorted = times.toSorted((a, b) => a - b);
  return [0.5, 0.99].map((share) => (sorted[Math.floor(share * sorted.length)] ?? NaN).toFixed(1).padStart(8)).join('');
}

async function measure(bench: BenchSite, db: Database, { recipients }: Sink, count: number): Promise<void> {
  const { site, member, pids } = bench;
  await latenciesDuring(bench, delay(QUIET_MS / 2));
  const quiet = await latenciesDuring(bench, delay(QUIET_MS));

  const untilSent = async (wanted: number): Promise<void> => {
    const left = sql`SELECT 1 FROM digests WHERE due_at = 0 UNION ALL SELECT 1 FROM jobs WHERE queue = 'digest-mail' LIMIT 1`;
    while (recipients.length < wanted && (await db.values(left)).length > 0) await delay(500);
  };
  const resetMail = async (): Promise<void> => {
    await site.visitor.call('POST user/password/reset', { e_mail: member.email });
    await eventually(() => {
      if (!recipients.includes(member.email)) throw new Error('The mail for a new password has not come');
    });
  };
  const cpuBefore = cpuMsOf(pids());
  await makeDue(db);
  const run = timed(() => untilSent(Infinity));
  const reset = untilSent(count / 2).then(() => timed(resetMail));
  const busy = await latenciesDuring(bench, run);

  console.log(
    `${'Latency, ms'.padEnd(28)}  Without a run    During it\n${''.padEnd(28)}${'  median     p99'.repeat(2)}`,
  );
  for (const name of quiet.keys())
    console.log(name.padEnd(28) + percentiles(quiet.get(name)) + percentiles(busy.get(name)));
  const sent = recipients.filter((address) => address !== member.email);
  console.log(
    `${sent.length} digests to ${new Set(sent).size} of ${count} members in ${((await run) / 1000).toFixed(0)} s`,
  );
  console.log(`CPU for each, with the requests beside it: ${((cpuMsOf(pids()) - cpuBefore) / count).toFixed(1)} ms`);
  console.log(`The core's memory afterwards: ${memoryMbOf([site.pid ?? 0]).toFixed(0)} MB`);
  console.log(`A mail for a new password, halfway through: ${((await reset) / 1000).toFixed(2)} s`);
}

/** Has many members' digests fall due at once, beside a visitor and a member who use the site. */
export async function benchDigests(count: number): Promise<void> {
  const build = process.env.ASKLOOM_BIN ?? '';
  const [site, sink] = [await startBuild(build), await startSink()];
  try {
    const bench = await fillSite(site, build, 2000, { isLean: true });
    await site.admin.call('PUT admin/setting/smtp', {
      smtp_host: '127.0.0.1',
      smtp_port: sink.port,
      smtp_authentication: false,
    });
    const db = await databaseOf(site);
    await addReaders(db, count);
    await measure(bench, db, sink, count).finally(() => db.close());
  } finally {
    await site.dispose();
    sink.close();
  }
}
