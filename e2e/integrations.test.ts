import { Client, eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { newSite, runSql, switchPlugin } from '#test/sites';
import { serve } from '#test/web-server';

const PANEL_POLL_MS = 3000;

let site;

beforeAll(async () => void (site = await newSite({ basePath: '/qa' })));

test('a member makes a token, sees it once, reads the reference and revokes the token', async () => {
  const member = await site.addMember();
  const tab = await (await openTab(site)).becomes(member, '/users/settings/tokens');
  await tab.press('New token');
  await tab.fill({ 'What it is for': 'My script' });
  await tab.press('Make the token');
  await tab.sees('Copy your token now');
  const script = new Client(site.url, await tab.text('[data-token]'));
  expect((await script.call('GET user/info')).id).toBe(member.id);

  await tab.follow('API reference');
  await tab.click('#post-user-tokens > summary');
  await tab.sees('"read" | "write" | "admin"');
  await tab.sees('refuses API tokens');

  await tab.open('/users/settings/tokens');
  await tab.sees('Last used');
  expect(await tab.count('[data-token]')).toBe(0);
  await tab.press('Revoke');
  await tab.press('Revoke', 'dialog');
  await eventually(async () => expect(await script.call('GET user/info')).toBeNull());
});

test('the list says that a token has expired, and a long name stays on a phone’s screen', async () => {
  const member = await site.addMember();
  const { id } = await member.call('POST user/tokens', { name: 'x'.repeat(60), scope: 'read' });
  await runSql(site, `UPDATE api_tokens SET expires_at = ${Date.now() - 1000} WHERE id = ${id}`);
  const tab = await (await openTab(site, { width: 390 })).becomes(member, '/users/settings/tokens');
  await tab.sees('Expired on');
  expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test('an admin tests a webhook and sends it again from the plugin’s page', async () => {
  const receiver = await serve({ '/hook': 'ok' });
  await site.admin.call('PUT admin/plugin/config', {
    plugin_slug_name: 'webhooks',
    config_fields: { endpoints: [{ url: `${receiver.url}/hook` }] },
  });
  await switchPlugin(site, 'webhooks', true);
  const tab = await (await openTab(site, { width: 390 })).becomes(site.admin, '/admin/webhooks');
  await tab.press('Send a test');
  await tab.hurries(PANEL_POLL_MS, tab.sees('HTTP 200 · Tries: 1'));
  await tab.press('Send again');
  await tab.hurries(PANEL_POLL_MS, tab.sees('HTTP 200 · Tries: 2'));
  expect(receiver.requests).toHaveLength(2);
  expect(await tab.page.$eval('main td', (event) => event.clientWidth)).toBeGreaterThan(300);
});
