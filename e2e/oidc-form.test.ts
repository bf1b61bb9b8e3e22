import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { newSite, switchPlugin } from '#test/sites';

let site;

beforeAll(async () => {
  site = await newSite({ basePath: '/qa' });
  await switchPlugin(site, 'connector-oidc', true);
});

test('the callback address can be copied for a name before anything is saved', async () => {
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/connector-oidc');
  await tab.sees('user-center/login/callback');
  expect(await tab.text('main')).not.toContain('redirect/NAME');
  await tab.fill({ 'Name of a new provider': 'soon' });
  await tab.sees(`${site.url}/answer/api/v1/connector/redirect/soon`);
});

test('a mistake in a provider marks and focuses its field, and says what it takes', async () => {
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/connector-oidc');
  const marked = () => tab.page.$$eval('input[aria-invalid=true]', (all) => all.map(({ value }) => value));
  await tab.press('Add');
  await tab.fill({ Name: 'My Co', Address: 'example.org' });
  await tab.press('Save');
  await tab.sees('Must have the form that is described below.');
  await tab.sees('Must be a web address');
  expect(await marked()).toEqual(['My Co', 'example.org']);
  await eventually(async () => expect(await tab.page.evaluate(() => document.activeElement.value)).toBe('My Co'));
  await tab.fill({ Name: 'my-co' });
  await eventually(async () => expect(await marked()).toEqual(['example.org']));
});
