// SQLite only: it needs no database.
import { Busy, WorkQueue, WorkQueues } from './work-queue';

/** Work that notes its start, and ends when the test says so. */
function tasks(run) {
  const started = [];
  const ends = new Map();
  const add = (name, requester?) =>
    run(() => new Promise((resolve) => (started.push(name), ends.set(name, resolve))), requester, name).then(
      () => 'done',
      (error) => (error instanceof Busy ? 'busy' : error),
    );
  const end = (name) => (ends.get(name)(), new Promise(setImmediate));
  return { started, add, end };
}

function queueOf(limits) {
  const queue = new WorkQueue({ atOnce: 1, maxWaiting: 2, ...limits });
  return tasks((work, requester) => queue.run(work, requester));
}

test('urgent work starts first, and has room even when the others have filled the queue', async () => {
  const { started, add, end } = queueOf({});
  for (const name of ['a', 'b', 'c']) void add(name);
  expect(await add('one too many')).toBe('busy');
  void add('urgent', { isUrgent: true });
  for (const name of ['a', 'urgent', 'b']) await end(name);
  expect(started).toEqual(['a', 'urgent', 'b', 'c']);
});

test('abandoned work never starts, and gives up its place in a full queue', async () => {
  const { started, add, end } = queueOf({});
  const gone = new Set();
  void add('a');
  const [b, c] = ['b', 'c'].map((name) => add(name, { isAbandoned: () => gone.has(name) }));
  gone.add('c');
  void add('d');
  gone.add('b');
  await end('a');
  expect([await b, await c, started]).toEqual(['busy', 'busy', ['a', 'd']]);
});

test('other work leaves the reserved places free, and waits until urgent work is over', async () => {
  const { started, add, end } = queueOf({ atOnce: 2, reserved: 1 });
  for (const name of ['a', 'b']) void add(name);
  void add('urgent', { isUrgent: true });
  await end('a');
  expect(started).toEqual(['a', 'urgent']);
  await end('urgent');
  expect(started).toEqual(['a', 'urgent', 'b']);
});

test('work that waits too long is refused, and work that fails frees its place', async () => {
  const queue = new WorkQueue({ atOnce: 1, maxWaiting: 2, maxWaitMs: 1 });
  let fail;
  const first = queue.run(() => new Promise((_, reject) => (fail = reject)));
  await expect(queue.run(() => 'late')).rejects.toThrow(Busy);
  fail(new Error('broken'));
  await expect(first).rejects.toThrow('broken');
  expect(await queue.run(() => 'next')).toBe('next');
});

test('work waits only for work with the same key', async () => {
  const queues = new WorkQueues({ atOnce: 1, maxWaiting: 2 });
  const { started, add, end } = tasks((work, _, name) => queues.run(name[0], work));
  for (const name of ['a1', 'a2', 'b1']) void add(name);
  await end('a1');
  void add('a3');
  expect(started).toEqual(['a1', 'b1', 'a2']);
});
