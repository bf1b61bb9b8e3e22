import { readFile } from 'node:fs/promises';
import { eventually } from '@askloom/sdk/testing';
import { archive, inside, probe, remove } from '#test/archives';
import { openTab } from '#test/browser';
import { EVERY_FIELD } from '#test/every-field';
import { ask, newSite, switchPlugin, untilFound } from '#test/sites';

const REMOTE_TIMEOUT_MS = 10_000;
const LIST_POLL_MS = 5000;

let site;

beforeAll(async () => (site = await newSite()));

const adminAt = async (path) => (await openTab(site)).becomes(site.admin, path);

/** A Module Federation container, by hand, whose module is what `get` resolves to. */
const remote = (get) => `var askloom_culprit = { init() {}, get: () => ${get} };`;

test.each([
  ['is missing', '', 'could not load'],
  ['hangs', remote('new Promise(() => {})'), 'gave up waiting'],
  [
    'throws while rendering',
    remote("Promise.resolve(() => ({ default: { slots: { sidebar() { throw new Error('Boom'); } } } }))"),
    'threw an error',
  ],
])(
  'while a remote %s, a member reads and posts, and the admin page names the culprit',
  async (fault, source, reason) => {
    await site.addPlugin(archive('culprit', { slots: ['sidebar'], files: { 'browser/remote-entry.js': source } }));
    const member = await openTab(site);
    if (fault === 'is missing') member.faults.set(/culprit.*remote-entry/, { status: 404 });

    await member.becomes(await site.addMember(), '/tags');
    await member.open('/questions/ask');
    await member.fill({ Title: `Posted while it ${fault}`, Details: 'All is well.', Tags: 'support' });
    await member.press('Post your question');
    await member.sees(`Posted while it ${fault}`, 'h1');
    await member.sees('All is well.', '[data-post-body]');

    await member.skips(REMOTE_TIMEOUT_MS);
    const admin = await adminAt('/admin/installed-plugins');
    await admin.hurries(LIST_POLL_MS, admin.sees(reason, '[data-plugin=culprit]'));
    member.problems = [];
    await remove(site, 'culprit');
  },
);

test('?safe-mode loads no third-party code, and still the bundled login', async () => {
  await site.addPlugin(
    archive('culprit', { slots: ['footer'], files: { 'browser/remote-entry.js': 'document.body.remove();' } }),
  );
  const visitor = await openTab(site);
  await visitor.open('/?safe-mode');
  await visitor.follow('Log in');
  await visitor.sees('Forgot your password?');
  expect(visitor.requests.filter((url) => url.includes('culprit'))).toEqual([]);
  await remove(site, 'culprit');
});

test('a dropped file that is no plugin is refused with the reason, and a real one is installed', async () => {
  const admin = await adminAt('/admin/installed-plugins/add');
  const drop = async (bytes) => {
    await admin.has('[data-over]');
    await admin.page.$eval(
      '[data-over]',
      (zone, content) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(content)], 'plugin.tgz'));
        zone.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      [...bytes],
    );
  };
  await drop(Buffer.from('a letter'));
  await admin.sees('not a .tgz archive', 'dialog');
  await admin.page.keyboard.press('Escape');
  await drop(await readFile('dist/examples/example-route.tgz'));
  await admin.arrivesAt('/admin/example-route');

  await admin.follow('All plugins');
  await admin.follow('Inactive');
  const listed = () => admin.page.$$eval('[data-plugin]', (rows) => rows.map((row) => row.dataset.plugin).sort());
  await eventually(async () =>
    expect(await listed()).toEqual([
      'ai',
      'bounties',
      'captcha-image',
      'chat',
      'connector-ldap',
      'connector-oidc',
      'connector-saml',
      'content-health',
      'custom-fields',
      'diagrams',
      'editor-formula',
      'example-route',
      'experts',
      'feeds',
      'import-discourse',
      'import-question2answer',
      'import-teams',
      'mcp',
      'reports',
      'reviewer-rules',
      'scim',
      'secret-guard',
      'storage-s3',
      'templates',
      'webhooks',
    ]),
  );
});

test('the form edits every kind of setting', async () => {
  await site.addPlugin(
    archive('tuned', {
      settings: EVERY_FIELD,
      routes: { 'POST run': { access: 'admin' } },
      server: "{ routes: { 'POST run': (_, host) => ({ message: 'Connected', ...host.settings }) } }",
    }),
  );
  const admin = await adminAt('/admin/tuned');
  await admin.fill({ Limit: '11', Token: 'hush', Words: 'one\ntwo' });
  await admin.choose('Loud', 'switch');
  await admin.choose('Large', 'radio');
  await admin.choose('sun', 'checkbox');
  const [level, zone] = await admin.page.$$('select');
  await level.select('2');
  await zone.select('Europe/Oslo');
  await (await admin.page.$('input[type=file]')).uploadFile('shell/src/app/favicon.svg');
  await admin.press('Add');
  await admin.fill({ Host: 'a.example', Key: 'inner' });
  await admin.press('Save');
  await admin.sees('Must be at most 10.');

  await admin.fill({ Limit: '9' });
  await admin.press('Save');
  await admin.sees('Saved.');
  expect(await admin.valueOf('Token')).toMatch(/^\*+$/);
  await admin.press('Test connection');
  await admin.sees('Connected');

  expect((await site.admin.attemptRoute('tuned', 'POST run')).data).toMatchObject({
    limit: 9,
    token: 'hush',
    words: ['one', 'two'],
    loud: true,
    size: 'l',
    days: ['sun'],
    level: 2,
    zone: 'Europe/Oslo',
    logo: expect.stringMatching(/^data:image\/svg/),
    servers: [{ host: 'a.example', key: 'inner' }],
  });
});

test("examples from the catalogue add an editor tool with a member's own settings, and styled callouts", async () => {
  const admin = await openTab(site);
  for (const name of ['Canned replies', 'Callouts']) {
    await admin.becomes(site.admin, '/admin/installed-plugins/add');
    await admin.press(`Install ${name}`);
    await admin.press(`Enable ${name}`);
    await admin.press('Enable', 'dialog');
    await admin.sees(`${name} is enabled.`);
  }

  const member = await (await openTab(site)).becomes(await site.addMember(), '/users/settings/example-editor');
  await member.press('Add');
  await member.fill({ Title: 'My tip', Text: '> [!TIP]\n> Restart it.' });
  await member.press('Save');
  await member.sees('Saved.');

  await member.open(`/questions/${(await ask(site.admin)).id}`);
  await member.press('Canned reply');
  await member.press('My tip');
  await member.press('Post your answer');
  await eventually(async () =>
    expect(await member.page.$eval('.callout-tip', (box) => getComputedStyle(box).backgroundColor)).not.toBe(
      'rgba(0, 0, 0, 0)',
    ),
  );
});

test('a tool from a manifest wraps the selection, by its shortcut too', async () => {
  await site.addPlugin(
    archive('keys', {
      type: 'editor',
      files: { 'server.cjs': undefined },
      editor_tools: [{ name: 'key', label: 'Key', shortcut: 'k', before: '<kbd>', after: '</kbd>' }],
    }),
  );
  const admin = await adminAt('/questions/ask');
  await admin.sees('Key');
  await admin.fill({ Details: 'Esc' });
  await admin.hit('Shift+Home');
  await admin.hit('Control+Alt+k');
  expect(await admin.valueOf('Details')).toBe('<kbd>Esc</kbd>');
});

test('a call that needs a captcha opens the dialog, offers another after a wrong code, and then goes through', async () => {
  const captcha =
    'captcha: { create: () => ({ challenge: \'data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg"/>\', secret: String(globalThis.made = (globalThis.made ?? 0) + 1) }), verify: ({ secret, code }) => secret === code }';
  await site.addPlugin(probe('counting', { type: 'captcha', server: captcha }));
  const visitor = await openTab(site);
  await visitor.open('/users/register');
  await visitor.fill({
    Name: 'Human',
    Email: 'human@example.org',
    Password: 'long enough',
    'Password again': 'long enough',
  });
  await visitor.press('Sign up', 'main');

  await visitor.fill({ 'Your answer': 'wrong' });
  await visitor.press('Continue');
  await visitor.sees('That was not right', 'dialog');
  await visitor.field('Your answer');
  await visitor.fill({ 'Your answer': String(await inside(site.visitor, 'counting', 'globalThis.made')) });
  await visitor.press('Continue');
  await visitor.arrivesAt('/users/account-inactive');
});

test('the admin is told which plugin has used up a quota, and raises it on its page', async () => {
  await site.addPlugin(probe('hoarder', { permissions: ['storage'], collections: { things: {} } }));
  const put = (key) => inside(site.visitor, 'hoarder', `host.collection('things').put('${key}', {})`);
  await site.admin.call('PUT admin/plugin/quotas', {
    plugin_slug_name: 'hoarder',
    documents: 2,
    jobs: 5,
    megabytes: 5,
  });
  for (const key of 'abc') await put(key);

  const admin = await adminAt('/admin/installed-plugins');
  await admin.sees('It has used up its quota of 2 documents', '[data-plugin=hoarder]');
  await admin.follow('hoarder', '[data-plugin=hoarder]');
  await admin.sees('In use: 2');
  await admin.fill({ Documents: '3' });
  await admin.press('Save quotas');
  await admin.sees('Active', 'main');
  expect(await put('c')).toBeNull();
  await remove(site, 'hoarder');
});

test('the list of plugins is in groups, and their order runs across those', async () => {
  const admin = await adminAt('/admin/installed-plugins');
  await admin.sees('Markdown', '[data-category=writing]');
  await admin.sees('Reports', '[data-category=knowledge]');
  expect(await admin.text('[data-part=side-nav]')).not.toContain('Chat commands');
  await admin.follow('Running order');
  const [first, second] = await site.admin.call('GET admin/plugins', {});
  await admin.press(`Move ${second.name} up`);
  await admin.has(`[data-plugin=${second.slug_name}]:first-child + [data-plugin=${first.slug_name}]`);
});

test('a report has the searches that led nowhere, each once, and downloads them', async () => {
  await untilFound(site.visitor, 'wombat', await ask(site.admin, { title: 'Where does a wombat sleep?' }));
  const visitor = await openTab(site);
  const search = async (query) => {
    await visitor.open(`/search?q=${encodeURIComponent(query)}`);
    await visitor.idles();
  };
  await search('wombat');
  expect(visitor.requests.filter((url) => url.includes('search/progress'))).toEqual([]);

  await switchPlugin(site, 'reports', true);
  for (const query of ['wombat', 'wombat', '=zzyzx()', 'sleep wombat']) await search(query);
  await visitor.page.$eval('[data-part=question-row] h2 a', (link) =>
    link.dispatchEvent(new MouseEvent('auxclick', { bubbles: true, button: 1, cancelable: true })),
  );
  await search('wombat sleep');
  await visitor.click('[data-part=question-row] h2 a');
  await eventually(async () => {
    const { searches } = JSON.parse((await site.admin.attemptRoute('reports', 'GET report')).data);
    expect(searches).toMatchObject({ total: 4, notFollowed: { queries: [{ query: 'wombat', count: 1 }] } });
  });

  const admin = await adminAt('/reports');
  await admin.sees('1 of 4 on the search page had no result');
  await admin.has('[data-report=periods] svg[role=img]');
  await admin.page.evaluate(() => {
    URL.createObjectURL = (blob) => ((window.saved = blob), '#');
    HTMLAnchorElement.prototype.click = () => undefined;
  });
  await admin.press('Download CSV: Searches that found nothing');
  expect(await admin.page.evaluate(() => window.saved.text())).toBe(`"Query","Searches"\r\n"'=zzyzx()",1\r\n`);

  await admin.page.$eval('input[name=to]', (input) => input.focus());
  await admin.page.keyboard.type('01012001');
  await admin.press('Show');
  await admin.sees('The last day is before the first.');
  await admin.follow('All time');
  await admin.follow('support', '[data-report=tags]');
  await admin.arrivesAt('/reports?span=all&tag=support');
  await admin.sees('0 of 0 on the search page');
  await switchPlugin(site, 'reports', false);
});
