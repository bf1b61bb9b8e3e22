// SQLite only: it needs no database.
import { Busy } from '../../../kernel/work-queue';
import { RenderQueue } from './render-queue';

const LONG = 'a'.repeat(65_000);

/** A queue whose renders note their start, and end only after `open`. */
function gatedQueue() {
  const queue = new RenderQueue();
  const started = [];
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  const render = (name) => () => (started.push(name), gate.then(() => name));
  return {
    started,
    open,
    request: (key, text, isUrgent = false) => queue.run(text, { key, isUrgent }, render(key)),
    background: (name, text) => queue.runInBackground(text, render(name)),
  };
}

test('a long save goes before the previews and the jobs that wait, and members take turns', async () => {
  const { request, background, started, open } = gatedQueue();
  const renders = [request('ann', LONG), request('ann', LONG), request('bob', LONG), background('job', LONG)];
  renders.push(request('save', LONG, true));
  open();
  await Promise.all(renders);
  expect(started).toEqual(['ann', 'save', 'bob', 'job', 'ann']);
});

test('a short save starts at once, however many previews there are', async () => {
  const { request, started, open } = gatedQueue();
  const renders = Array.from({ length: 20 }, (_, member) => request(`member ${member}`, 'short'));
  renders.push(request('long', LONG), request('save', 'short', true));
  expect([started.length, started.at(-1)]).toEqual([8, 'save']);
  open();
  await Promise.all(renders);
});

test('a full queue refuses a preview, but neither a save nor a job', async () => {
  const { request, background, open } = gatedQueue();
  const renders = Array.from({ length: 101 }, (_, member) => request(`member ${member}`, LONG));
  const kept = Promise.all([background('job', LONG), request('save', LONG, true)]);
  await expect(request('one more', LONG)).rejects.toBeInstanceOf(Busy);
  open();
  expect(await kept).toEqual(['job', 'save']);
  await Promise.all(renders);
});
