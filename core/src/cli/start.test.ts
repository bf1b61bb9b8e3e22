import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { once } from 'node:events';
import { ADMIN, eventually, freePort, runAskloom } from '@askloom/sdk/testing';
import { newSite, runSql, testOnSqlite } from '#test/sites';

const oneLine = (text) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(new RegExp(`^error: [^\\n]*${text}[^\\n]*\\n$`)),
});

let site;
beforeAll(async () => (site = await newSite()));

testOnSqlite('a busy port gets one line', async () => {
  expect(await site.run('start', '--port', String(site.port))).toEqual(oneLine(`Port ${site.port} .* already in use`));
});

testOnSqlite('a port that is no number gets one line', async () => {
  expect(await site.run('start', '--port', 'eighty')).toEqual(oneLine('whole number'));
});

testOnSqlite('an unreachable database gets one line, without its password', async () => {
  const DATABASE_URL = `postgres://askloom:hunter2@127.0.0.1:${await freePort()}/askloom`;
  const outcome = await runAskloom(['start', '--port', '0', '--data', site.dataDir], { DATABASE_URL });
  expect(outcome).toEqual(oneLine('Cannot open the PostgreSQL database'));
  expect(outcome.stderr).not.toContain('hunter2');
});

test('SIGTERM lets a request in flight finish, plugin call included', async () => {
  const body = JSON.stringify({ e_mail: ADMIN.email, pass: ADMIN.password });
  const login = request(`${site.url}/answer/api/v1/user/login/email`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Expect: '100-continue' },
  });
  login.flushHeaders();
  await once(login, 'continue');

  const stopped = site.stop();
  await eventually(() => expect(fetch(`${site.url}/healthz`)).rejects.toThrow());
  const [response] = await once(login.end(body), 'response');
  expect(await json(response)).toMatchObject({ code: 200 });
  expect(await stopped).toMatchObject({ code: 0, stderr: '' });
  await site.start();
});

test('a database from a newer Askloom is refused', async () => {
  await site.stop();
  await runSql(site, `INSERT INTO askloom_migrations VALUES ('9999-future')`);
  expect(await site.run('start', '--port', '0')).toEqual(oneLine('newer Askloom'));
});
