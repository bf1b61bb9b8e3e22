import { eventually } from '@askloom/sdk/testing';
import { PIXEL } from '#test/answer-rows';
import { inside, probe, stateOf } from '#test/archives';
import { advanceClock, HOUR, newSite, runSql, switchPlugin } from '#test/sites';
import { serve } from '#test/web-server';

let site;

/** A job fails with the advice in its payload, as the SDK's `ServiceError` does, or waits at a gate or opens it. */
const onJob = `onJob: async ({ advice, gate }) => {
  if (advice) throw Object.assign(new Error('The service said no'), { name: 'ServiceError', advice });
  globalThis.opened ??= new Promise((resolve) => (globalThis.open = resolve));
  await (gate === 'wait' ? opened : open());
}`;

beforeAll(async () => {
  site = await newSite();
  await site.addPlugin(probe('worker', { server: onJob }));
});

const enqueue = (...given) => inside(site.visitor, 'worker', `host.jobs.enqueue(...${JSON.stringify(given)})`);
const attempts = async () =>
  (await runSql(site, "SELECT attempts FROM jobs WHERE queue LIKE 'plugin:worker%' ORDER BY id")).map(
    (job) => job.attempts,
  );

test('a job that waits holds up no other lane', async () => {
  await enqueue({ gate: 'wait' });
  await enqueue({ gate: 'open' }, { lane: 9 });
  await eventually(async () => expect(await attempts()).toEqual([]));
});

test('a plugin’s job says that it is not to be retried, or when; an admin can still retry it', async () => {
  await enqueue({ advice: { retry: false } });
  await enqueue({ advice: { retry: true, afterSeconds: 2 * 3600 } });
  await enqueue({ advice: { retry: true } });
  await eventually(async () => expect(await attempts()).toEqual([80, 1, 2]));
  expect((await stateOf(site, 'worker')).status).toBe('failing');
  const { info } = await site.admin.call('GET admin/dashboard');
  expect(info.stuck_jobs).toMatchObject([{ queue: 'plugin:worker', error: expect.stringContaining('said no') }]);

  advanceClock(site, 2 * HOUR);
  await eventually(async () => expect((await attempts()).slice(0, 2)).toEqual([80, 2]));
  await runSql(site, "UPDATE jobs SET payload = '{}' WHERE queue = 'plugin:worker'");
  await site.admin.call('POST admin/jobs/retry');
  await eventually(async () => expect(await attempts()).toEqual([]));
});

test('storage-s3 repeats a request that fails for the moment, and no other', async () => {
  let failures = [];
  const files = new Map();
  const answer = async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const [status, code] = failures.shift() ?? [];
    if (status === 'reset') return request.socket.destroy();
    if (status) return response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
    if (request.method === 'PUT') files.set(request.url, body);
    response.end(request.method === 'GET' ? files.get(request.url) : '');
  };
  const bucket = await serve(new Proxy({}, { get: () => answer }));
  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'storage-s3',
    config_fields: { bucket_url: bucket.url, access_key: 'key', secret_key: 'secret' },
  });
  await switchPlugin(site, 'storage-s3', true);
  const upload = () => site.admin.upload('POST file', PIXEL, { source: 'post' }, 'a.png');

  failures = [
    [500, 'InternalError'],
    [400, 'RequestTimeout'],
  ];
  const { data: url } = await upload();
  failures = [['reset'], [503, 'SlowDown']];
  expect([(await fetch(url)).status, bucket.requests.length]).toEqual([200, 6]);
  failures = [[403, 'AccessDenied']];
  expect([(await upload()).code, bucket.requests.length]).toEqual([503, 7]);
});
