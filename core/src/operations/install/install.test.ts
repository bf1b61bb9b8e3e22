import { mkdir, stat, symlink } from 'node:fs/promises';
import { ADMIN, freePort, TestSite } from '@askloom/sdk/testing';
import { fieldError, newSite, runSql, testOnSqlite } from '#test/sites';

const ALERT = { code: 400, data: { err_type: 'alert' } };

describe('the wizard', () => {
  let site;
  beforeAll(async () => (site = await newSite({ install: false })));

  test('is where every page leads, while the API says that there is no site', async () => {
    expect((await fetch(site.url, { redirect: 'manual' })).headers.get('location')).toBe('/install');
    expect(await (await fetch(`${site.url}/healthz`)).text()).toBe('OK');
    expect((await fetch(`${site.url}/readyz`, { redirect: 'manual' })).status).toBe(503);
    expect((await site.visitor.attempt('GET siteinfo')).reason).toBe('error.install.not_installed');
    expect(await site.visitor.call('POST installation/config-file/check')).toMatchObject({ config_file_exist: false });
  });

  test('needs the printed token from behind a proxy', async () => {
    const token = /token=(\S+)/.exec(site.output.stdout)[1];
    const check = (Authorization) =>
      site.visitor.attempt('POST installation/config-file/check', undefined, {
        headers: { 'X-Forwarded-For': '192.0.2.1', Authorization },
      });
    expect((await check('')).reason).toBe('error.install.token_required');
    expect((await check(token)).code).toBe(200);
  });

  test('refuses MySQL, and a server that does not answer', async () => {
    expect(await site.visitor.attempt('POST installation/db/check', { db_type: 'mysql' })).toMatchObject(ALERT);
    const nowhere = { db_type: 'postgres', db_host: `127.0.0.1:${await freePort()}`, db_name: 'a', db_username: 'b' };
    expect(await site.visitor.attempt('POST installation/init', nowhere)).toMatchObject({
      ...ALERT,
      reason: 'error.database.connection_failed',
    });
    expect(await site.visitor.call('POST installation/config-file/check')).toMatchObject({ config_file_exist: false });
  });

  test('goes on after a restart, and after a refused admin name', async () => {
    await site.visitor.call('POST installation/init', site.database.input);
    expect((await stat(`${site.dataDir}/config.json`)).mode & 0o777).toBe(0o600);
    await site.restart();
    await expect(site.install({ name: 'login' })).rejects.toMatchObject({ envelope: fieldError('name') });
    expect(await site.visitor.call('POST installation/config-file/check')).toEqual({
      config_file_exist: true,
      db_connection_success: true,
      db_table_exist: false,
    });

    await site.install({ site_url: ` ${site.url}/ ` });
    expect(await site.admin.call('GET user/info')).toMatchObject({ id: '1', role_id: 2, mail_status: 1, rank: 1 });
    expect((await site.visitor.call('GET siteinfo')).general.site_url).toBe(site.url);
    expect(
      (await site.visitor.call('GET question/page', { tag: 'support' })).list.map((question) => question.answer_count),
    ).toEqual([1, 1]);
  });

  test('is closed once the site exists', async () => {
    expect((await site.visitor.attempt('POST installation/init', site.database.input)).reason).toBe(
      'error.install.already_installed',
    );
    expect((await fetch(`${site.url}/install`, { redirect: 'manual' })).headers.get('location')).toBe('/');
  });
});

test("a database with another program's tables is refused", async () => {
  const site = await newSite({ install: false });
  await runSql(site, `CREATE TABLE users (name TEXT)`);
  expect((await site.visitor.attempt('POST installation/init', site.database.input)).reason).toBe(
    'error.database.not_empty',
  );
});

testOnSqlite('a config file that cannot be written is offered as text', async () => {
  const site = await newSite({ install: false });
  await mkdir(`${site.dataDir}/gone`);
  await symlink(`${site.dataDir}/gone/away/config.json`, `${site.dataDir}/config.json`);
  const { data } = await site.visitor.attempt('POST installation/init', site.database.input);
  expect(data).toMatchObject({ create_config_failed: true });
  expect(JSON.parse(data.default_config)).toHaveProperty('database.dialect');
});

describe('AUTO_INSTALL', () => {
  const ENV = { AUTO_INSTALL: 'true', SITE_NAME: 'Unattended', ADMIN_NAME: 'owner', ADMIN_EMAIL: ADMIN.email };

  test('falls back to the wizard, naming the variable at fault, and installs once that is put right', async () => {
    const env = { ...ENV, ADMIN_PASSWORD: 'short' };
    const site = await newSite({ install: false, env });
    expect(site.output.stderr).toContain('ADMIN_PASSWORD: Must be at least 8 characters.');
    expect(site.output.stdout).toContain('/install?token=');

    const database = Object.entries(site.database.input).map(([key, value]) => [key.toUpperCase(), value]);
    await site.stop();
    const corrected = { ...env, ...Object.fromEntries(database), ADMIN_PASSWORD: ADMIN.password };
    const again = new TestSite(site.port, site.dataDir, site.database, { env: corrected });
    try {
      await again.start();
      expect((await again.logIn(ADMIN.email)).username).toBe('owner');
      expect((await again.visitor.call('GET siteinfo')).general).toMatchObject({
        name: 'Unattended',
        site_url: site.url,
      });
    } finally {
      await again.stop();
    }
  });
});

testOnSqlite(
  'a site in another language than English takes names in any script, and its domains are tidied',
  async () => {
    const site = await newSite({ install: { lang: 'zh_CN', allow_email_domains: ['@Corp.example'] } });
    expect((await site.visitor.call('GET siteinfo')).login).toMatchObject({
      allow_any_script_names: true,
      allow_email_domains: ['corp.example'],
    });
  },
);
