// SQLite only: translations come from files.
import { mkdir, writeFile } from 'node:fs/promises';
import { ERRORS } from '@askloom/sdk/contract';
import { archive, upload } from '#test/archives';
import { readJson } from '#test/locales';
import { decoded, openMailbox } from '#test/mailbox';
import { answer, ask, newSite, switchPlugin } from '#test/sites';
import english from '../../locales/en_US.json';

test('every reason in the catalogue has an English message', () => {
  const missing = Object.keys(ERRORS).filter(
    (reason) => typeof reason.split('.').reduce((tree, key) => tree?.[key], english) !== 'string',
  );
  expect(missing).toEqual([]);
});

const pageOf = async (site, headers = {}) => (await fetch(site.url, { headers })).text();
const languageOf = (html) => /<html lang="([^"]*)" dir="(\w+)"/.exec(html).slice(1).join(' ');
const scriptIn = (html) => /<script defer="" src="(\/static\/languages[^"]*)"/.exec(html)?.[1];
const askIn = (client, language, name, input?) =>
  client.attempt(name, input, { headers: { 'Accept-Language': language } });
const offered = async (site) => (await site.visitor.call('GET language/options')).map(({ value }) => value);

const BUNDLED = ['Default', 'en_US', 'ar_SA', 'de_DE', 'es_ES', 'fr_FR', 'ja_JP', 'ru_RU', 'zh_CN'];

test('a language file in the data folder translates messages and pages, and English fills its gaps', async () => {
  const site = await newSite({ install: false });
  const dutch = {
    label: 'Nederlands',
    server: { base: { unauthorized_error: 'Log eerst in.' } },
    shell: { questions: { title: 'Vragen' } },
  };
  await mkdir(`${site.dataDir}/languages`);
  await writeFile(`${site.dataDir}/languages/nl_NL.json`, JSON.stringify(dutch));
  await writeFile(`${site.dataDir}/languages/sv_SE.json`, '{ broken');
  await writeFile(`${site.dataDir}/languages/it_IT.json`, '{ "label": "Italiano", "shell": { "nav": null } }');
  await writeFile(`${site.dataDir}/languages/pt_BR.json`, '{ "shell": {} }');
  await site.restart();
  await site.install({ lang: 'nl_NL' });

  expect((await askIn(site.visitor, 'nl_NL', 'GET user/logout')).msg).toBe('Log eerst in.');
  expect(await askIn(site.visitor, 'nl_NL', 'GET language/config')).toMatchObject({
    msg: 'Success.',
    data: { ui: {}, shell: dutch.shell },
  });
  expect(await offered(site)).toEqual([...BUNDLED, 'nl_NL']);
  expect(await pageOf(site)).toMatch(/lang="nl-NL".*<h1>Vragen<\/h1>.*Newest/s);
});

describe('the bundled languages', () => {
  let site;
  const inChinese = (client, name, input?) => askIn(client, 'zh-CN', name, input);
  const option = async () => (await site.visitor.call('GET language/options')).find(({ value }) => value === 'zh_CN');

  beforeAll(async () => {
    site = await newSite();
  });

  test('are complete', async () => {
    const options = await site.visitor.call('GET language/options');
    expect(options.map(({ value, progress }) => [value, progress])).toEqual(BUNDLED.map((code) => [code, 100]));
    expect((await inChinese(site.visitor, 'GET user/logout')).msg).toBe('请先登录。');
  });

  test.each([
    ['de', 'de_DE'],
    ['de-AT,de;q=0.9,en;q=0.5', 'de_DE'],
    ['en;q=0.5, sv, FR-ca;q=0.8', 'fr_FR'],
    ['ru_RU', 'ru_RU'],
    ['en-GB,de', 'en_US'],
    ['sv, de;q=0', 'en_US'],
    [';;,=', 'en_US'],
  ])('Accept-Language: %s finds %s, for messages and pages', async (header, code) => {
    const messages = code === 'en_US' ? english : readJson(`core/languages/${code}.json`).server;
    expect((await askIn(site.visitor, header, 'GET user/logout')).msg).toBe(messages.base.unauthorized_error);
    expect(languageOf(await pageOf(site, { 'Accept-Language': header }))).toBe(`${code.replace('_', '-')} ltr`);
  });

  test("a choice goes before the browser's wish, and that before the site's language unless it is English", async () => {
    const keep = async (language) => {
      const request = {
        method: 'PUT',
        headers: { 'Content-Type': 'application/json' },
        body: JSON.stringify({ language }),
      };
      return (await fetch(`${site.url}/answer/api/v1/language`, request)).headers.get('set-cookie');
    };
    const shown = async (headers) => languageOf(await pageOf(site, headers));
    const Cookie = (await keep('ar_SA')).split(';')[0];
    expect(await keep('Default')).toContain('Max-Age=0');
    expect(await keep('xx_XX')).toBeNull();

    await site.admin.call('PUT admin/siteinfo/interface', { language: 'es_ES' });
    expect(await shown({ Cookie, 'Accept-Language': 'de' })).toBe('ar-SA rtl');
    expect(await shown({ 'Accept-Language': 'de' })).toBe('de-DE ltr');
    expect(await shown({ 'Accept-Language': 'en-US' })).toBe('es-ES ltr');
    expect(await shown({ Cookie: 'language=en_US' })).toBe('en-US ltr');
    expect(await shown({ Cookie: 'language=xx_XX' })).toBe('es-ES ltr');

    await site.admin.call('PUT admin/siteinfo/interface', { language: 'en_US', detect_language: false });
    expect(await shown({ 'Accept-Language': 'de' })).toBe('en-US ltr');
    await site.admin.call('PUT admin/siteinfo/interface', { detect_language: true });
  });

  test('reach a browser as a script that it may keep, and are not in the page', async () => {
    const page = await pageOf(site, { 'Accept-Language': 'zh' });
    const script = await fetch(site.url + scriptIn(page));
    const stale = await fetch(`${site.url}/static/languages/zh_CN/000000000000.js`);

    expect(page).not.toContain('仪表盘');
    expect(await script.text()).toContain('仪表盘');
    expect([script, stale].map(({ headers }) => headers.get('cache-control'))).toEqual([
      'public, max-age=31536000, immutable',
      'no-store',
    ]);
    expect(scriptIn(await pageOf(site))).toBeUndefined();
  });

  test('word a number in a message with its plural form', async () => {
    const { validation } = readJson('core/languages/ru_RU.json').server;
    const errorFor = async (input) => (await askIn(site.admin, 'ru', 'PUT user/info', input)).data[0].error_msg;
    expect(await errorFor({ display_name: 'x' })).toBe(validation.minLength_few.replace('{{limit}}', '2'));
    expect(await errorFor({ display_name: 'x'.repeat(99) })).toBe(validation.maxLength_many.replace('{{limit}}', '30'));
  });

  test('someone who signs up in one gets their mail in it', async () => {
    const mailbox = await openMailbox(site);
    const newcomer = { name: 'layla', e_mail: 'layla@example.org', pass: 'a long password' };
    expect((await askIn(site.visitor, 'ar', 'POST user/register/email', newcomer)).data.language).toBe('ar_SA');
    expect(decoded((await mailbox.next(newcomer.e_mail)).text).html).toMatch(
      /<html lang="ar-SA">.*dir="rtl".*\p{sc=Arabic}/su,
    );
  });

  test("word the end of a suspension in the reader's", async () => {
    const member = await site.addMember();
    const suspension = { user_id: member.id, status: 'suspended', suspend_until_day: '2900-01-15' };
    await site.admin.call('PUT admin/user/password', { user_id: member.id, password: 'a long password' });
    await site.admin.call('PUT admin/user/status', suspension);
    const login = { e_mail: member.email, pass: 'a long password' };
    expect((await askIn(site.visitor, 'de', 'POST user/login/email', login)).msg).toContain('bis 15.01.2900');
  });

  test("reach a plugin's route only as a code", async () => {
    const routes = { 'GET language': { access: 'public' } };
    await site.addPlugin(archive('echo', { routes, server: "{ routes: { 'GET language': (got) => got.language } }" }));
    const heard = async (language) => {
      const headers = { 'Accept-Language': language };
      return (await (await fetch(`${site.url}/answer/api/v1/plugins/echo/language`, { headers })).json()).data;
    };
    expect([await heard('de'), await heard('sv-SE'), await heard('x-y-z')]).toEqual(['de_DE', 'sv_SE', 'en_US']);
  });

  describe("a plugin's language", () => {
    const install = (version, languages) => {
      const entries = Object.entries(languages).map(([code, file]) => [`languages/${code}.json`, JSON.stringify(file)]);
      return upload(
        site,
        archive('italian', { version, languages: Object.keys(languages), files: Object.fromEntries(entries) }),
      );
    };
    const italian = (title) => ({
      label: 'Italiano',
      server: { base: { unauthorized_error: 'Accedi.' } },
      shell: { questions: { title }, order: { newest: '' } },
      plugins: { 'login-password': { name: `Password e ${title}` } },
    });
    const loginTexts = async (language) => {
      const { data } = await askIn(site.visitor, language, 'GET plugin/remotes');
      const { folder, translations_hash: hash } = data.find(({ slug_name: slug }) => slug === 'login-password');
      const address = `${folder}/locales/${language}.json?translations=${hash}`;
      return { address, ...(await (await fetch(site.url + address)).json()) };
    };

    test('is live at once for the site and other plugins, follows an upgrade, and goes with the plugin', async () => {
      await install('1.0.0', { it_IT: italian('Domande'), zh_CN: { shell: { questions: { title: '提问' } } } });
      expect(await offered(site)).toEqual(BUNDLED);
      await switchPlugin(site, 'italian', true);
      await site.admin.call('PUT admin/siteinfo/interface', { language: 'it_IT' });

      const [page, texts] = [await pageOf(site), await loginTexts('it_IT')];
      expect(page).toMatch(/lang="it-IT".*<h1>Domande<\/h1>.*Newest/s);
      expect(texts.name).toBe('Password e Domande');
      expect((await askIn(site.visitor, 'it', 'GET user/logout')).msg).toBe('Accedi.');
      expect((await askIn(site.admin, 'it', 'GET admin/plugins')).data.map(({ name }) => name)).toContain(texts.name);
      expect(await pageOf(site, { 'Accept-Language': 'zh' })).toMatch(/<h1>提问<\/h1>.*热门问题/s);

      await install('1.1.0', { it_IT: italian('Quesiti') });
      expect(await pageOf(site)).toContain('<h1>Quesiti</h1>');
      expect(scriptIn(await pageOf(site))).not.toBe(scriptIn(page));
      expect((await loginTexts('it_IT')).address).not.toBe(texts.address);

      await switchPlugin(site, 'italian', false);
      expect(await offered(site)).toEqual(BUNDLED);
      expect(languageOf(await pageOf(site))).toBe('en-US ltr');
      expect((await site.admin.call('GET admin/siteinfo/interface')).language).toBe('en_US');
      await site.admin.call('PUT admin/siteinfo/interface', { language: 'en_US' });
    });

    test.each([
      [{ it_IT: { shell: { nav: 3 } } }, 'shell.nav must be a text'],
      [{ it_IT: [] }, 'languages/it_IT.json is not valid'],
      [{ it_IT: { server: { a: '$t(b)', b: '$t(a)' } } }, 'cannot take in others'],
      [{ en_US: {} }, 'English cannot be changed'],
    ])('is refused if it is %j', async (files, message) => {
      expect(JSON.stringify(await install('2.0.0', files))).toContain(message);
    });
  });

  test('name the bundled plugins, and word the test of single sign-on', async () => {
    const { data: plugins } = await inChinese(site.admin, 'GET admin/plugins');
    expect(plugins.map(({ name }) => name)).toEqual(expect.arrayContaining(['单点登录', '密码登录', '语法高亮']));

    await switchPlugin(site, 'connector-oidc', true);
    const response = await fetch(`${site.url}/answer/api/v1/plugins/connector-oidc/test`, {
      method: 'POST',
      headers: { Authorization: site.admin.token, 'Accept-Language': 'zh-CN' },
    });
    expect((await response.json()).msg).toBe('还没有保存任何提供方。');
  });

  test('are used in the mail to a member who chose one', async () => {
    const mailbox = await openMailbox(site);
    const asker = await site.addMember();
    await asker.call('PUT user/interface', { language: 'zh_CN', color_scheme: 'default' });
    await answer(site.admin, await ask(asker, { title: '瓷器为什么会开裂？' }));

    const { subject, plain, html } = decoded((await mailbox.next(asker.email)).text);
    expect(subject).toBe('[Test site] admin 回答了：瓷器为什么会开裂？');
    expect(plain).toContain('admin 回答了你的问题“瓷器为什么会开裂？”。');
    expect(html).toMatch(/<html lang="zh-CN">.*查看回答.*不再接收此类邮件/s);
  });

  test('are overridden key by key by a file in the data folder', async () => {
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
