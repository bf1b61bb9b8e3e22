// What an outside author does, with the SDK that a new project installs. Since starting processes is most of the cost,
// the projects share one `npm install`, one process that builds, one run of `tsc` and one site.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { conformanceSuite, eventually, freePort, runAskloom } from '@askloom/sdk/testing';
import { TEMPLATES, writeProject } from '../core/src/cli/plugin-project';
import { remove } from '#test/archives';
import { openTab } from '#test/browser';
import { ask, fieldError, newSite, reread } from '#test/sites';
import { edit, follow, readTutorial } from '#test/tutorial';

const MINUTES = 5 * 60_000;

const inDist = (name) => path.join(__dirname, '../dist', name);
const AUTHORING = {
  command: inDist('core/cli.js'),
  templatesDir: inDist('templates'),
  sdkTarball: inDist('askloom-sdk.tgz'),
};

/** Each of these ends with a plugin that works, which is built as a project of that name. */
const SECTIONS = {
  'with-field': ['Add a field'],
  'with-guard': ['Add a guard'],
  'with-command': ['Add a command', 'Test it'],
  upgraded: ['Upgrade it'],
};

/** Leaves `name.tgz` beside each project, or `name.error`. */
const BUILD_ALL = `
  const { writeFileSync } = require('node:fs');
  const { archiveOf, buildPlugin } = require('@askloom/sdk/build');
  (async () => {
    for (const sourceDir of process.argv.slice(1)) {
      const outDir = sourceDir + '/dist';
      await buildPlugin({ sourceDir, outDir, mode: 'production' })
        .then(async () => writeFileSync(sourceDir + '.tgz', await archiveOf(outDir)))
        .catch((error) => writeFileSync(sourceDir + '.error', error.message));
    }
  })();`;

// As in an author's own shell: nothing of this test run points the project at Askloom.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(ASKLOOM_|TEST_|JEST_|npm_(package|lifecycle)|npm_config_local_prefix)/.test(name),
  ),
);

let home, site;

const at = (...parts) => path.join(home, ...parts);
const projectOf = (type) => (type === 'route' ? 'wave-wall' : `my-${type}`);
const copy = (from, to) => cp(at(from), at(to), { recursive: true, filter: (file) => !file.endsWith('node_modules') });

const run = (project, command, ...args) =>
  promisify(execFile)(command, args, { cwd: at(project), env }).catch((error) =>
    Promise.reject(new Error(error.stdout + error.stderr)),
  );

async function create(name, type) {
  expect(await runAskloom(['plugin', 'create', at(name), '--type', type])).toMatchObject({ code: 0 });
}

async function writeTutorialProjects() {
  const [, name, type] = /plugin create (\S+) --type (\w+)/.exec(await readTutorial());
  await create(name, type);
  for (const [project, headings] of Object.entries(SECTIONS)) {
    for (const heading of headings) await follow(at(name), heading);
    await copy(name, project);
  }
}

async function writeVariants() {
  for (const name of ['wave-wall-next', 'greedy']) await copy('wave-wall', name);
  await edit(at('wave-wall-next/plugin.json'), '"version": "0.1.0"', '"version": "0.2.0"');
  await edit(at('wave-wall-next/plugin.json'), '["storage"]', '["storage", "http"]');
  await edit(at('wave-wall-next/src/ui/greeting-page.tsx'), '{data.greeting}', '{data.greeting} again');
  const ownReact = "import { jsxDEV } from 'react/jsx-dev-runtime';\nconsole.log(jsxDEV);\nexport default";
  await edit(at('greedy/src/ui/index.ts'), 'export default', ownReact);

  for (const name of ['with-files', 'lacks-files']) await copy('my-theme', name);
  await cp(at('my-theme/README.md'), at('with-files/src/static/notes/own.txt'));
  await writeFile(at('with-files/src/static.json'), '{ "semver": ["LICENSE", "functions/gt*.js"] }');
  await writeFile(at('lacks-files/src/static.json'), '{ "semver": ["absent/*.js"] }');
}

beforeAll(async () => {
  home = await mkdtemp(path.join(tmpdir(), 'askloom-author-'));
  await create('wave-wall', 'route');
  const write = async () => {
    // This is all that the command does, without the second that it takes to start.
    for (const type of TEMPLATES.filter((name) => name !== 'route'))
      await writeProject(at(projectOf(type)), type, AUTHORING);
    await writeTutorialProjects();
  };
  // Every template has the same dependencies.
  [site] = await Promise.all([newSite(), write(), run('wave-wall', 'npm', 'install', '--no-audit', '--no-fund')]);
  await writeVariants();

  const projects = (await readdir(home)).filter((name) => name !== 'versions');
  for (const name of projects.filter((other) => other !== 'wave-wall'))
    await symlink(at('wave-wall/node_modules'), at(name, 'node_modules'));
  await run('wave-wall', process.execPath, '-e', BUILD_ALL, ...projects.map((name) => at(name)));
}, MINUTES);

afterAll(() => rm(home, { recursive: true, force: true }));

const errorOf = (project) => readFile(at(`${project}.error`), 'utf8').catch(() => undefined);

async function install(project, settings?) {
  expect(await errorOf(project)).toBeUndefined();
  return site.addPlugin(at(`${project}.tgz`), settings);
}

/** Its checks must pass without a warning, and be more than the one that every plugin gets. */
async function conforms(project, hints?) {
  const checks = conformanceSuite(JSON.parse(await readFile(at(project, 'plugin.json'), 'utf8')), hints);
  const warn = jest.spyOn(console, 'warn');
  for (const check of checks) await check.run(site);
  expect(warn.mock.calls).toEqual([]);
  warn.mockRestore();
  return checks.length;
}

test('every template and every step of the tutorial compiles under strict TypeScript', async () => {
  const include = [...TEMPLATES.map(projectOf), ...Object.keys(SECTIONS)].map((name) => `../${name}/src`);
  await writeFile(at('wave-wall/all.json'), JSON.stringify({ extends: './tsconfig.json', include }));
  const { stdout } = await run('wave-wall', 'node_modules/.bin/tsc', '-p', 'all.json', '--listFiles');
  for (const file of ['my-bot/src/server.ts', 'upgraded/src/check-version.ts']) expect(stdout).toContain(file);
});

describe('a new project', () => {
  const tags = [{ slug_name: 'support' }];

  /** What the templates of the capabilities say that they do. */
  const DOES = {
    async guard() {
      const reply = await site.admin.attempt('POST question', { title: 'Help!', content: 'Please.', tags });
      expect(reply).toMatchObject(fieldError('title', 'in a few words'));
    },
    async field() {
      expect(await site.visitor.call('GET fields')).toMatchObject([{ name: 'platform', label: 'Platform' }]);
    },
    async command() {
      const { id } = await ask(site.admin, { content: 'One two three.' });
      const { data } = await site.admin.attemptCommand('my-command', 'count', 'question', id);
      expect(data.message).toBe('It has 3 words.');
    },
    async view() {
      expect(await (await fetch(`${site.url}/my-view`)).text()).toMatch(/<h1>Top members<\/h1>.*>admin<\/a>/s);
    },
    async language() {
      const checkKeys = () => run('my-language', process.execPath, '--test', 'test/keys.test.js');
      await checkKeys();
      await edit(at('my-language/languages/it_IT.json'), 'unauthorized_error', 'unauthorised_error');
      await expect(checkKeys()).rejects.toThrow('server.base.unauthorised_error is not in english.json');
    },
    async bot() {
      const member = await site.addMember();
      const { id } = await ask(member);
      await eventually(async () => {
        const inbox = await member.call('GET notification/page', { type: 'inbox' });
        expect(JSON.stringify(inbox)).toContain('Follow a tag');
      });
      const { list } = await member.call('GET comment/page', { object_id: id });
      expect(list).toMatchObject([{ original_text: expect.stringContaining('Welcome') }]);
    },
  };

  test.each(TEMPLATES)('from the template %s packs, and passes its conformance suite', async (type) => {
    await install(projectOf(type));
    try {
      await DOES[type]?.();
      expect(await conforms(projectOf(type))).toBeGreaterThan(type === 'bot' ? 0 : 1);
    } finally {
      await remove(site, projectOf(type));
    }
  });

  test('passes `npm test` with no edits, even if it has no code', async () => {
    expect((await run('my-theme', 'npm', 'test')).stdout).toMatch(/pass 2\n.*fail 0/);
  });

  test('is refused a name that cannot be a slug, or a folder in use, in one line', async () => {
    expect(await runAskloom(['plugin', 'create', at('My Plugin')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('cannot name a plugin'),
    });
    expect(await runAskloom(['plugin', 'create', at('wave-wall')])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('is not empty'),
    });
  });
});

describe('packing', () => {
  test('refuses a bundle with its own React, and a bad manifest', async () => {
    expect(await errorOf('greedy')).toContain('its own copy of react');
    await edit(at('greedy/plugin.json'), '"version": "0.1.0"', '"version": "one"');
    await expect(run('greedy', 'npm', 'run', 'pack')).rejects.toThrow('semantic version');
  });

  test("ships the plugin's static files and those of a package, and refuses a path that matches none", async () => {
    await install('with-files');
    const { folder } = (await site.visitor.call('GET plugin/remotes')).find(
      ({ slug_name: slug }) => slug === 'my-theme',
    );
    const names = [
      'notes/own.txt',
      'semver/LICENSE',
      'semver/functions/gte.js',
      'semver/functions/lt.js',
      '..%2Fplugin.json',
    ];
    const replies = await Promise.all(names.map((name) => fetch(`${site.url}${folder}/static/${name}`)));
    await remove(site, 'my-theme');

    expect(replies.map(({ ok }) => ok)).toEqual([true, true, true, false, false]);
    const mayLoadScripts = (reply) => reply.headers.get('content-security-policy').includes('script-src');
    expect(replies.slice(0, 3).map(mayLoadScripts)).toEqual([false, false, true]);
    expect(await errorOf('lacks-files')).toContain('the package semver has no absent/*.js');
  });
});

describe("the tutorial's plugin", () => {
  afterAll(() => remove(site, 'versions'));

  test('does at each step what the tutorial says', async () => {
    await install('with-field');
    const first = await ask(site.admin, { fields: { version: '1.0' } });
    expect((await site.visitor.call('GET search', { q: 'version:1.0' })).list).toMatchObject([
      { object: { id: first.id } },
    ]);

    await install('with-guard');
    const tab = await (await openTab(site)).becomes(site.admin, '/questions/ask?tags=support');
    await tab.fill({ Title: 'It crashes', Details: 'At the start.', Version: '2.4' });
    await tab.press('Post your question');
    await tab.sees('There is no 2.4 yet. The latest is 1.0.');

    await install('with-command', { latest: '2.4' });
    await tab.fill({ Version: 'v2.4' });
    await tab.press('Post your question');
    await tab.sees('It crashes', 'h1');
    await tab.click('main [aria-haspopup][aria-label^=More]');
    await tab.choose('Mark as fixed', 'menuitem');
    await tab.sees('Marked as fixed in 2.4.');
    await eventually(async () => expect(await tab.text('main')).toMatch(/Version\W+2\.4\W+Fixed in\W+2\.4/));

    await install('upgraded');
    await expect(ask(site.admin, { fields: { version: '2.3' } })).rejects.toThrow('The latest is 2.4.');
    await site.admin.call('POST admin/plugin/rollback', { plugin_slug_name: 'versions' });
    await ask(site.admin, { fields: { version: '2.3' } });
    expect((await reread(site.visitor, first)).fields).toEqual({ version: '1.0' });
  });

  // It has been built and compiled above, which leaves this of `npm test`.
  test.each(['with-command', 'upgraded'])('passes its own tests, in the project %s', async (project) => {
    await cp(at(`${project}.tgz`), at(project, 'versions.tgz'));
    const { stdout } = await run(project, process.execPath, '--test');
    expect(stdout).toMatch(/pass 6\n.*fail 0/);
    expect(stdout).not.toContain('A guard refused');
  });
});

test(
  'under `plugin dev`, saving the styles or either half changes the open page, also for a half that is added',
  async () => {
    const dir = at('my-theme');
    const port = await freePort();
    const dev = spawn(process.execPath, [process.env.ASKLOOM_BIN, 'plugin', 'dev', '--port', String(port)], {
      cwd: dir,
      env,
    });
    let output = '';
    for (const stream of [dev.stdout, dev.stderr]) stream.on('data', (text) => (output += text));
    const says = (text) => eventually(() => expect(output).toContain(text), 60_000);
    try {
      await says('Loaded My theme.');
      const tab = await openTab({ url: `http://127.0.0.1:${port}` });
      await tab.open('/');
      await edit(`${dir}/src/styles.css`, 'Georgia', 'Palatino');
      await eventually(async () =>
        expect(await tab.page.evaluate(() => getComputedStyle(document.body).fontFamily)).toContain('Palatino'),
      );

      const manifest = JSON.parse(await readFile(at('wave-wall/plugin.json'), 'utf8'));
      await writeFile(`${dir}/plugin.json`, JSON.stringify({ ...manifest, slug_name: 'my-theme' }));
      await says('there is no src/server.ts');
      await copy('wave-wall/src', 'my-theme/src');
      await says('Loaded Wave wall.');
      await eventually(() => tab.open('/wave-wall'));
      await tab.sees('Hello', 'h1');

      await edit(`${dir}/src/server.ts`, 'host.settings.greeting', "'From the server'");
      await tab.sees('From the server', 'h1');
      await edit(`${dir}/src/ui/greeting-page.tsx`, '{data.greeting}', '{data.greeting}, and the browser');
      await tab.sees('From the server, and the browser', 'h1');
      await edit(`${dir}/src/server.ts`, 'POST wave', 'POST bow');
      await says('The server half has no "POST wave"');
    } finally {
      dev.kill();
      await once(dev, 'exit');
    }
    await expect(fetch(`http://127.0.0.1:${port}/healthz`)).rejects.toThrow();
  },
  MINUTES,
);

test('an admin uploads a scaffolded plugin, consents, configures, uses, upgrades, rolls back and removes it', async () => {
  const admin = await (await openTab(site)).becomes(site.admin, '/admin/installed-plugins');
  const visitor = await openTab(site);
  await visitor.open('/');
  const upload = async (name) => {
    await admin.open('/admin/installed-plugins/add');
    await (await admin.page.waitForSelector('input[type=file]')).uploadFile(at(`${name}.tgz`));
  };
  const visitorSees = async (heading) => {
    await visitor.follow('Tags');
    await visitor.sees('Popular');
    await visitor.follow('Wave wall');
    await visitor.sees(heading, 'h1');
  };

  await upload('wave-wall');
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

  await upload('wave-wall-next');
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
});
