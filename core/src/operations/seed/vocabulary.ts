// In each list the earlier entries are drawn more often.
const list = (text: string): string[] => text.split(/,\s+/);

export interface Subject {
  tag: string;
  name: string;
  language: string;
  /** `NAME` and `COUNT` are filled in. */
  code: string[];
}

export const SUBJECTS: Subject[] = [
  {
    tag: 'javascript',
    name: 'JavaScript',
    language: 'js',
    code: [
      "const NAME = await fetch('/items?limit=COUNT');\nif (!NAME.ok) {\n  throw new Error(`Failed with ${NAME.status}`);\n}",
      'const NAME = items\n  .filter((item) => item.size > COUNT)\n  .map((item) => item.id);',
    ],
  },
  {
    tag: 'python',
    name: 'Python',
    language: 'python',
    code: [
      "with open(path, encoding='utf-8') as NAME:\n    for line in islice(NAME, COUNT):\n        print(line.rstrip())",
      'def NAME(rows, size=COUNT):\n    for start in range(0, len(rows), size):\n        yield rows[start:start + size]',
    ],
  },
  {
    tag: 'postgresql',
    name: 'PostgreSQL',
    language: 'sql',
    code: [
      'SELECT owner_id, count(*)\nFROM NAME\nGROUP BY owner_id\nHAVING count(*) > COUNT;',
      'CREATE INDEX CONCURRENTLY ON NAME (created_at)\nWHERE attempts < COUNT;',
    ],
  },
  {
    tag: 'docker',
    name: 'Docker',
    language: 'sh',
    code: [
      'docker run --rm --memory COUNTm \\\n  -v "$PWD/NAME:/data" app:latest',
      'docker compose logs --tail COUNT NAME',
    ],
  },
  {
    tag: 'react',
    name: 'React',
    language: 'jsx',
    code: [
      'useEffect(() => {\n  const timer = setInterval(NAME, COUNT);\n  return () => clearInterval(timer);\n}, []);',
    ],
  },
  { tag: 'git', name: 'Git', language: 'sh', code: ['git switch -c NAME\ngit rebase --onto main HEAD~COUNT'] },
  {
    tag: 'rust',
    name: 'Rust',
    language: 'rust',
    code: ['let NAME: Vec<_> = input\n    .lines()\n    .take(COUNT)\n    .map(str::parse::<u32>)\n    .collect();'],
  },
  {
    tag: 'c++',
    name: 'C++',
    language: 'cpp',
    code: ['std::vector<int> NAME(COUNT);\nstd::iota(NAME.begin(), NAME.end(), 0);'],
  },
  {
    tag: 'c#',
    name: 'C#',
    language: 'csharp',
    code: ['var NAME = await db.Orders\n    .Take(COUNT)\n    .ToListAsync();'],
  },
  { tag: 'nginx', name: 'nginx', language: 'nginx', code: ['location /NAME/ {\n    proxy_read_timeout COUNTs;\n}'] },
];

export const THEMES =
  list(`performance, testing, debugging, security, deployment, caching, concurrency, logging, unicode,
  memory, networking, migration, configuration, authentication, time-zones, regex, packaging, monitoring`);

export const THINGS = list(`request, file, query, test, build, connection, cache, list, token, index, worker, response,
  transaction, session, queue, stream, timestamp, certificate, migration, dependency, header, buffer, socket, schema,
  template, lock, snapshot, callback, cursor, thumbnail, webhook, checksum, partition, locale, manifest, replica, fixture,
  symlink, heartbeat, changelog, semaphore, tokenizer, watermark, sidecar, tombstone, bitmask, keyring, trampoline`);

export const QUALITIES =
  list(`large, nested, empty, slow, shared, stale, temporary, duplicate, remote, optional, compressed,
  encrypted, paginated, recursive, read-only, malformed, orphaned, idempotent, sparse, reentrant`);

export const VERBS =
  list(`update, read, retry, validate, sort, merge, cancel, parse, reuse, delete, measure, rename, mock,
  restore, throttle, serialize, rotate, deduplicate, invalidate, shard, memoize, backfill`);

export const SYMPTOMS = list(`times out, returns nothing, runs twice, fails silently, uses too much memory, hangs,
  loses its order, throws an error, gets slower every day, comes back truncated, deadlocks, drifts by an hour`);

export const OCCASIONS = list(`in production, after an upgrade, under load, on the first run, in CI, behind a proxy,
  on Windows, after a restart, inside a container, at midnight, on a slow network, during a failover`);

export const TITLES = list(`How do I VERB a QUALITY THING in SUBJECT?, Why is my THING QUALITY OCCASION?,
  SUBJECT THING SYMPTOM OCCASION, Best way to VERB every THING without a THING?,
  Is it safe to VERB a QUALITY THING OCCASION?, What is the difference between a THING and a THING in SUBJECT?,
  Cannot VERB the THING when the THING is QUALITY`);

export const ASKING = list(`I need to VERB a QUALITY THING before the THING is ready., The THING SYMPTOM OCCASION.,
  It works on my machine but SYMPTOM OCCASION., We have about COUNT of them and each holds a QUALITY THING.,
  I tried to VERB the THING first and nothing changed., The documentation only covers a *QUALITY* THING.,
  Calling \`NAME()\` a second time helps but I do not see why., Is there a way to VERB it without touching the THING?`);

export const ANSWERING = list(`You have to VERB the THING before you VERB the THING.,
  That happens because the THING is still QUALITY OCCASION., **Do not** VERB a QUALITY THING from two places at once.,
  In SUBJECT a THING SYMPTOM unless you VERB it yourself., Setting \`NAME\` to COUNT fixed the same problem for us.,
  A QUALITY THING is usually simpler and easier to VERB., Measure first: in our case it was the THING and not the THING.`);

export const STEPS = list(`VERB the THING, check that the THING is not QUALITY, VERB each QUALITY THING,
  compare the THING with the THING, run it again OCCASION`);

export const HANDLE_STARTS = list(
  `quiet, rapid, amber, lunar, mossy, brisk, polar, dusty, vivid, gentle, rusty, coral`,
);

export const HANDLE_ENDS = list(`otter, heron, maple, comet, lynx, pebble, finch, cedar, gecko, harbor, walrus`);
