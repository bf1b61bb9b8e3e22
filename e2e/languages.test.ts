import { readdir, readFile } from 'node:fs/promises';
import { ADMIN } from '@askloom/sdk/testing';
import { violationsOn } from '#test/accessibility';
import { openTab } from '#test/browser';
import { inRepository, readJson } from '#test/locales';
import { newSite, switchPlugin } from '#test/sites';

test('the wizard goes on in Chinese once that is chosen, and so do the site and its plugins', async () => {
  const site = await newSite({ install: false });
  const tab = await openTab(site);
  await tab.open('/');
  await tab.sees('model-translated', 'select');
  await tab.page.select('select', 'zh_CN');
  await tab.press('Next');

  await tab.sees('第 2 步，共 5 步');
  expect(await tab.page.title()).toBe('安装 Askloom');
  await tab.press('下一步');
  await tab.press('写入文件');
  await tab.fill({
    站点名称: '陶艺问答',
    联系邮箱: ADMIN.email,
    名称: 'owner',
    邮箱: ADMIN.email,
    密码: ADMIN.password,
  });
  await tab.press('安装');
  await tab.press('打开站点');

  await tab.sees('标签有什么用处？');
  await tab.sees('2 个问题');
  expect(await tab.page.$eval('html', (html) => html.lang)).toBe('zh-CN');
  await tab.open('/users/login');
  await tab.sees('忘记密码？');
});

test('a member who chose Chinese gets it on an English site, and a change holds for plugins’ pages too', async () => {
  const site = await newSite();
  await switchPlugin(site, 'experts', true);
  await site.admin.call('PUT user/interface', { language: 'zh_CN', color_scheme: 'default' });
  const tab = await (await openTab(site)).becomes(site.admin);
  await tab.sees('2 个问题');
  await tab.sees('提问于 刚刚');
  await tab.open('/admin/dashboard');
  await tab.sees('仪表盘');

  await tab.open('/users/settings/interface');
  await tab.sees('专家', '[data-part=side-nav]');
  await tab.has('select[name=language]');
  await tab.page.select('select[name=language]', 'en_US');
  await tab.press('保存');
  await tab.sees('Questions', '[data-part=side-nav]');
  await tab.sees('Experts', '[data-part=side-nav]');
});

test('a visitor chooses Arabic, which mirrors the page and is kept, also through a login', async () => {
  const site = await newSite();
  const { shell } = readJson('core/languages/ar_SA.json');
  const tab = await openTab(site);
  const leftOf = (part) => tab.page.$eval(`[data-part=${part}]`, (element) => element.getBoundingClientRect().left);
  await tab.open('/');
  await tab.press('Language');
  await tab.has('dialog[open] [value=en_US]:focus');
  expect(await violationsOn(tab)).toEqual([]);
  await tab.click('[value=ar_SA]');
  await tab.press('OK');

  await tab.sees(shell.questions.title, 'h1');
  expect(await leftOf('side-nav')).toBeGreaterThan(await leftOf('main'));
  expect(await leftOf('question-row')).toBeGreaterThan(await leftOf('sidebar'));
  await tab.becomes(site.admin, '/admin/general');
  await tab.sees(shell.admin.general.title, 'h1');
  expect(await violationsOn(tab)).toEqual([]);
});

test('no script of the shell carries Chinese to the browser', async () => {
  const folder = inRepository('dist/shell/browser');
  const scripts = (await readdir(folder, { recursive: true })).filter((file) => file.endsWith('.js'));
  const texts = await Promise.all(scripts.map((file) => readFile(`${folder}/${file}`, 'utf8')));
  const holding = (pattern) => scripts.filter((_, index) => pattern.test(texts[index]));

  expect(holding(/Hot questions/)).not.toEqual([]);
  // A minifier may write the characters as escapes.
  expect(holding(/热门问题|\\u70ed\\u95e8/i)).toEqual([]);
});
