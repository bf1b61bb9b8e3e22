// SQLite only: translations come from files.
import { mkdir, writeFile } from 'node:fs/promises';
import { ERRORS } from '@askloom/sdk/contract';
import { decoded, openMailbox } from '#test/mailbox';
import { answer, ask, newSite, switchPlugin } from '#test/sites';
import english from '../locales/en_US.json';

test('every reason in the catalogue has an English message', () => {
  const missing = Object.keys(ERRORS).filter(
    (reason) => typeof reason.split('.').reduce((tree, key) => tree?.[key], english) !== 'string',
  );
  expect(missing).toEqual([]);
});

test('a language file in the data folder translates messages and pages, and English fills its gaps', async () => {
  const site = await newSite({ install: false });
  const german = {
    label: 'Deutsch',
    server: { base: { unauthorized_error: 'Bitte anmelden.' } },
    shell: { questions: { title: 'Fragen' } },
  };
  await mkdir(`${site.dataDir}/languages`);
  await writeFile(`${site.dataDir}/languages/de_DE.json`, JSON.stringify(german));
  await writeFile(`${site.dataDir}/languages/fr_FR.json`, '{ broken');
  await writeFile(`${site.dataDir}/languages/it_IT.json`, '{ "label": "Italiano", "shell": { "nav": null } }');
  await writeFile(`${site.dataDir}/languages/es_ES.json`, '{ "shell": {} }');
  await site.restart();
  await site.install({ lang: 'de_DE' });

  const inGerman = (name) => site.visitor.attempt(name, undefined, { headers: { 'Accept-Language': 'de_DE' } });
  expect((await inGerman('GET user/logout')).msg).toBe('Bitte anmelden.');
  expect(await inGerman('GET language/config')).toMatchObject({
    msg: 'Success.',
    data: { ui: {}, shell: german.shell },
  });
  expect((await site.visitor.call('GET language/options')).map(({ value }) => value)).toEqual([
    'Default',
    'en_US',
    'zh_CN',
    'de_DE',
  ]);
  expect(await (await fetch(site.url)).text()).toMatch(/lang="de-DE".*<h1>Fragen<\/h1>.*Newest/s);
});

describe('Simplified Chinese', () => {
  let site;
  const inChinese = (client, name, input?) => client.attempt(name, input, { headers: { 'Accept-Language': 'zh-CN' } });
  const option = async () => (await site.visitor.call('GET language/options')).find(({ value }) => value === 'zh_CN');

  beforeAll(async () => {
    site = await newSite();
  });

  test('comes with the server, complete and marked as model-translated', async () => {
    expect(await option()).toMatchObject({ label: expect.stringContaining('model-translated'), progress: 100 });
    expect((await inChinese(site.visitor, 'GET user/logout')).msg).toBe('请先登录。');
  });

  test('names the bundled plugins, and words the test of single sign-on', async () => {
    const { data: plugins } = await inChinese(site.admin, 'GET admin/plugins');
    expect(plugins.map(({ name }) => name)).toEqual(expect.arrayContaining(['单点登录', '密码登录', '语法高亮']));

    await switchPlugin(site, 'connector-oidc', true);
    const response = await fetch(`${site.url}/answer/api/v1/plugins/connector-oidc/test`, {
      method: 'POST',
      headers: { Authorization: site.admin.token, 'Accept-Language': 'zh-CN' },
    });
    expect((await response.json()).msg).toBe('还没有保存任何提供方。');
  });

  test('is the language of the mail to a member who chose it', async () => {
    const mailbox = await openMailbox(site);
    const asker = await site.addMember();
    await asker.call('PUT user/interface', { language: 'zh_CN', color_scheme: 'default' });
    await answer(site.admin, await ask(asker, { title: '瓷器为什么会开裂？' }));

    const { subject, plain, html } = decoded((await mailbox.next(asker.email)).text);
    expect(subject).toBe('[Test site] admin 回答了：瓷器为什么会开裂？');
    expect(plain).toContain('admin 回答了你的问题“瓷器为什么会开裂？”。');
    expect(html).toMatch(/<html lang="zh-CN">.*查看回答.*不再接收此类邮件/s);
  });

  test('is overridden key by key by a file in the data folder', async () => {
    const own = { server: { base: { unauthorized_error: '请您登录。' } }, shell: { questions: { title: '疑问' } } };
    await mkdir(`${site.dataDir}/languages`);
    await writeFile(`${site.dataDir}/languages/zh_CN.json`, JSON.stringify(own));
    await site.restart();

    expect((await inChinese(site.visitor, 'GET user/logout')).msg).toBe('请您登录。');
    expect(await inChinese(site.visitor, 'GET language/config')).toMatchObject({
      msg: '成功。',
      data: { shell: { questions: { title: '疑问', hot: '热门问题' } } },
    });
    expect(await option()).toMatchObject({ label: expect.stringContaining('model-translated'), progress: 100 });
  });
});
