import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { eventually, freePort, runAskloom } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { newSite } from '#test/sites';

const MINUTES = 5 * 60_000;

// As in an author's own shell: nothing of this test run points the project at Askloom.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(ASKLOOM_|TEST_|JEST_|npm_(package|lifecycle)|npm_config_local_prefix)/.test(name),
  ),
);

let home, project;

const npm = (cwd, ...args) =>
  promisify(execFile)('npm', args, { cwd, env }).catch((error) =>
    Promise.reject(new Error(error.stdout + error.stderr)),
  );

async function create(name, type) {
  const dir = path.join(home, name);
  expect(await runAskloom(['plugin', 'create', dir, '--type', type])).toMatchObject({ code: 0 });
  // One real install is enough, since every type has the same dependencies.
  await (project
    ? symlink(`${project}/node_modules`, `${dir}/node_modules`)
    : npm(dir, 'install', '--no-audit', '--no-fund'));
  return dir;
}

async function edit(file, from, to) {
  const text = await readFile(file, 'utf8');
  expect(text).toContain(from);
  await writeFile(file, text.replace(from, to));
}

beforeAll(async () => {
  home = await mkdtemp(path.join(tmpdir(), 'askloom-author-'));
  project = await create('wave-wall', 'route');
}, MINUTES);

afterAll(() => rm(home, { recursive: true, force: true }));

test.each(['route', 'render', 'search', 'connector', 'editor', 'captcha', 'reviewer', 'storage'])(
  'a new %s plugin packs and passes its tests with no edits',
  async (type) => {
    const { stdout } = await npm(type === 'route' ? project : await create(`my-${type}`, type), 'test');
    expect(stdout).toMatch(/pass [2-9]\n.*fail 0/);
  },
  MINUTES,
);

test('a name that cannot be a slug, or a folder in use, gets one line', async () => {
  expect(await runAskloom(['plugin', 'create', `${home}/My Plugin`])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cannot name a plugin'),
  });
  expect(await runAskloom(['plugin', 'create', project])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is not empty'),
  });
});

test(
  'packing refuses a bundle with its own React, and a bad manifest',
  async () => {
    const dir = await create('greedy', 'route');
    await edit(
      `${dir}/src/ui/index.ts`,
      'export default',
      "import { jsxDEV } from 'react/jsx-dev-runtime';\nconsole.log(jsxDEV);\nexport default",
    );
    await expect(npm(dir, 'run', 'pack')).rejects.toThrow('its own copy of react');
    await edit(`${dir}/plugin.json`, '"version": "0.1.0"', '"version": "one"');
    await expect(npm(dir, 'run', 'pack')).rejects.toThrow('semantic version');
  },
  MINUTES,
);

test(
  'under `plugin dev`, saving either half changes the open page',
  async () => {
    const dir = await create('live', 'route');
    const port = await freePort();
    const dev = spawn(process.execPath, [process.env.ASKLOOM_BIN, 'plugin', 'dev', '--port', String(port)], {
      cwd: dir,
      env,
    });
    let output = '';
    for (const stream of [dev.stdout, dev.stderr]) stream.on('data', (text) => (output += text));
    try {
      await eventually(() => expect(output).toContain('Loaded Live.'), 60_000);
      const tab = await openTab({ url: `http://127.0.0.1:${port}` });
      await tab.open('/live');
      await tab.sees('Hello', 'h1');

      await edit(`${dir}/src/server.ts`, 'host.settings.greeting', "'From the server'");
      await tab.sees('From the server', 'h1');
      await edit(`${dir}/src/ui/greeting-page.tsx`, '{data.greeting}', '{data.greeting}, and the browser');
      await tab.sees('From the server, and the browser', 'h1');
    } finally {
      dev.kill();
      await once(dev, 'exit');
    }
    await expect(fetch(`http://127.0.0.1:${port}/healthz`)).rejects.toThrow();
  },
  MINUTES,
);

test(
  'an admin uploads a scaffolded plugin, consents, configures, uses, upgrades, rolls back and removes it',
  async () => {
    const site = await newSite();
    const admin = await (await openTab(site)).becomes(site.admin, '/admin/installed-plugins');
    const visitor = await openTab(site);
    await visitor.open('/');
    const upload = async () => {
      await npm(project, 'run', 'pack');
      await admin.open('/admin/installed-plugins/add');
      await (await admin.page.waitForSelector('input[type=file]')).uploadFile(`${project}/wave-wall.tgz`);
    };
    const visitorSees = async (heading) => {
      await visitor.follow('Tags');
      await visitor.sees('Popular');
      await visitor.follow('Wave wall');
      await visitor.sees(heading, 'h1');
    };

    await upload();
    await admin.press('Enable Wave wall');
    await admin.sees('Keep data of its own', 'dialog');
    await admin.press('Enable', 'dialog');
    await admin.sees('Active');
    await admin.fill({ Greeting: 'Ahoy' });
    await admin.press('Save');
    await admin.sees('Saved.');

    await admin.follow('Back to site');
    await admin.sees('Hot questions');
    await admin.follow('Wave wall');
    await admin.press('Wave');
    await admin.sees('1 member has waved.');
    await visitorSees('Ahoy');

    await edit(`${project}/plugin.json`, '"version": "0.1.0"', '"version": "0.2.0"');
    await edit(`${project}/plugin.json`, '["storage"]', '["storage", "http"]');
    await edit(`${project}/src/ui/greeting-page.tsx`, '{data.greeting}', '{data.greeting} again');
    await upload();
    await admin.sees('Call other servers', 'dialog');
    await admin.press('Allow and continue');
    await admin.sees('0.2.0', 'main');
    await visitorSees('Ahoy again');

    await admin.press('Roll back to 0.1.0');
    await admin.press('Roll back', 'dialog');
    await admin.sees('is back at 0.1.0');
    await visitorSees('Ahoy');
    await eventually(async () => expect(await visitor.text('h1')).toBe('Ahoy'));

    await admin.press('Remove');
    await admin.press('Remove', 'dialog');
    await admin.arrivesAt('/admin/installed-plugins');
    expect((await visitor.open('/wave-wall')).status()).toBe(404);

    // The visitor's first document lasted until now, and the server announced itself once.
    expect(visitor.requests.filter((url) => url.includes('/static/shell/app.'))).toHaveLength(2);
    expect(site.output.stdout.match(/is running/g)).toHaveLength(1);
  },
  MINUTES,
);
