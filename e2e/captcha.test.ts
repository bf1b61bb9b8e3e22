import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openDatabase, raw } from '../core/src/kernel/database';
import { stateOf } from '#test/archives';
import { openTab } from '#test/browser';
import { ask, newSite, OPEN_SITE, runSql, switchPlugin, untilFound } from '#test/sites';

const UNSOLVED = 'Please solve the captcha.';
const WRONG = 'That was not right';

let site;
let serial = 0;

beforeAll(async () => (site = await newSite({ ...OPEN_SITE, basePath: '/qa' })));
beforeEach(() => runSql(site, 'DELETE FROM action_counts'));

async function newestSecret() {
  const { url } = site.database;
  const db = await openDatabase(
    url ? { dialect: 'postgres', url } : { dialect: 'sqlite', file: `${site.dataDir}/askloom.db` },
  );
  const newest = raw('SELECT secret FROM challenges ORDER BY expires_at DESC LIMIT 1');
  const [secret] = await db.values(newest).finally(() => db.close());
  return JSON.parse(secret);
}

async function startSignUp(tab) {
  const email = `human${(serial += 1)}@example.org`;
  await tab.open('/users/register');
  await tab.fill({ Name: `Human${serial}`, Email: email, Password: 'long enough', 'Password again': 'long enough' });
  await tab.hit('Enter');
  return email;
}

const focused = (tab) =>
  tab.page.evaluate(() => document.activeElement.labels?.[0]?.textContent ?? document.activeElement.textContent);

const untilClosed = (tab) => eventually(async () => expect(await tab.count('dialog')).toBe(0));

/** Waits for an image that is not `earlier`, and for the focus to be where its answer goes. */
const nextImage = (tab, earlier?) =>
  eventually(async () => {
    const { src, naturalWidth } = await tab.page.$eval('dialog img', ({ src, naturalWidth }) => ({
      src,
      naturalWidth,
    }));
    expect([src === earlier, naturalWidth, await focused(tab)]).toEqual([false, 240, 'Your answer']);
    return src;
  });

async function type(tab, text) {
  await tab.page.keyboard.type(text);
  await tab.hit('Enter');
}

async function solveImage(tab) {
  await nextImage(tab);
  await type(tab, await newestSecret());
}

async function useUpSearches(client) {
  for (let count = 0; count < 20; count += 1) await client.call('GET search', { q: 'tags' });
}

test('the image captcha is bundled, and off on a new site', async () => {
  expect(await stateOf(site, 'captcha-image')).toMatchObject({ name: 'Image captcha', enabled: false });
});

describe('the image captcha', () => {
  beforeAll(() => switchPlugin(site, 'captcha-image', true));

  test('on sign-up, by keyboard: a wrong answer and "Show another" each bring a new image', async () => {
    const tab = await openTab(site);
    await startSignUp(tab);
    const first = await nextImage(tab);
    await type(tab, 'wrong');
    const second = await nextImage(tab, first);
    await tab.sees(WRONG, 'dialog');

    await tab.hit('Shift+Tab');
    expect(await focused(tab)).toBe('Show another');
    await tab.hit('Enter');
    await nextImage(tab, second);
    expect(await tab.text('dialog')).not.toContain(WRONG);
    await type(tab, ` ${(await newestSecret()).toLowerCase()} `);
    await tab.arrivesAt('/users/account-inactive');
  });

  test('on a phone it fits, and closing it leaves the form as it was', async () => {
    const tab = await openTab(site, { width: 320 });
    const email = await startSignUp(tab);
    await nextImage(tab);
    expect(await tab.page.$eval('dialog', (dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);

    await tab.press('Close', 'dialog');
    await tab.sees(UNSOLVED, 'main');
    expect([await tab.valueOf('Email'), await tab.valueOf('Password')]).toEqual([email, 'long enough']);
    expect(await focused(tab)).toBe('Password again');
    await tab.press('Sign up', 'main');
    await solveImage(tab);
    await tab.arrivesAt('/users/account-inactive');
  });

  test('an image that fails to come can be asked for again', async () => {
    const tab = await openTab(site);
    tab.faults.set(/action\/record/, null);
    await startSignUp(tab);
    await tab.sees('The site did not answer', 'dialog');
    tab.faults.clear();
    await tab.click('dialog [role=alert] button');
    await solveImage(tab);
    await tab.arrivesAt('/users/account-inactive');
  });

  test('a dialog that fails to come leaves the form as it was, for another try', async () => {
    const tab = await openTab(site);
    tab.faults.set(/shell\/captcha\./, null);
    await startSignUp(tab);
    await tab.sees('The site did not answer');
    expect(await tab.valueOf('Password')).toBe('long enough');
    tab.faults.clear();
    await tab.press('Sign up', 'main');
    await solveImage(tab);
    await tab.arrivesAt('/users/account-inactive');
  });

  test('a login asks after three failures, and a wrong password is still told apart', async () => {
    const { email } = await site.addMember();
    for (let tries = 0; tries < 3; tries += 1)
      await site.visitor.attempt('POST user/login/email', { e_mail: email, pass: 'wrong password' });
    const tab = await openTab(site);
    await tab.open('/users/login');
    await tab.fill({ Email: email, Password: 'wrong again' });
    await tab.press('Log in', 'main');
    await solveImage(tab);
    await tab.sees('do not match', 'main');

    await tab.fill({ Password: ADMIN.password });
    await tab.press('Log in', 'main');
    await solveImage(tab);
    await tab.has('header [aria-haspopup]');
  });

  async function askTwice() {
    const member = await site.addMember();
    const tab = await (await openTab(site)).becomes(member, '/questions/ask');
    await tab.fill({ Title: `Hot on its heels ${(serial += 1)}`, Details: 'Hard *work*', Tags: 'support,' });
    await ask(member);
    // However slow the browser is, the first question stays a recent one.
    await runSql(site, 'UPDATE action_counts SET last_at = last_at + 60000');
    return tab;
  }

  test('a quick second question asks, and Escape loses none of it', async () => {
    const tab = await askTwice();
    await tab.press('Post your question');
    await nextImage(tab);
    await tab.hit('Escape');
    await tab.sees(UNSOLVED, 'main');
    expect([await tab.valueOf('Details'), await focused(tab)]).toEqual(['Hard *work*', 'Post your question']);

    await tab.hit('Enter');
    await solveImage(tab);
    await tab.sees('Hot on its heels', 'h1');
  });

  test('when the need has passed before the dialog opens, the call goes through without it', async () => {
    const tab = await askTwice();
    const held = [];
    tab.holds.set(/action\/record/, held);
    await tab.press('Post your question');
    await eventually(() => expect(held).toHaveLength(1));
    await runSql(site, 'DELETE FROM action_counts');
    await held[0].continue();
    await tab.sees('Hot on its heels', 'h1');
    await untilClosed(tab);
  });

  test('closing it on a vote says that the vote was not cast', async () => {
    const { id, url_title: slug } = await ask(await site.addMember());
    const tab = await (await openTab(site)).becomes(await site.addMember(), `/questions/${id}/${slug}`);
    const body = JSON.stringify({
      reason: 'base.request_format_error',
      msg: UNSOLVED,
      code: 400,
      data: [{ error_field: 'captcha_code', error_msg: UNSOLVED }],
    });
    tab.faults.set(/vote\/up/, { status: 400, contentType: 'application/json', body });
    tab.holds.set(/action\/record/, []);
    await tab.press('Vote up');
    await tab.press('Close', 'dialog');
    await tab.sees('That was not done, because the check was closed.');
  });

  describe('after many searches', () => {
    beforeAll(async () => untilFound(site.admin, 'quokka', await ask(site.admin, { title: 'Feeding a quokka' })));

    test('a search from the box asks, and closing the dialog offers to try again', async () => {
      const tab = await openTab(site);
      await tab.open('/');
      await useUpSearches(site.visitor);
      await tab.fill({ Search: 'quokka' });
      await tab.hit('Enter');
      await nextImage(tab);
      await tab.hit('Escape');
      await tab.sees(UNSOLVED, 'main');
      await untilClosed(tab);
      expect(await tab.valueOf('Search')).toBe('quokka');

      await tab.click('main [role=alert] button');
      await solveImage(tab);
      await tab.sees('Feeding a quokka', 'main');
    });

    test('a link to a search asks', async () => {
      await useUpSearches(site.visitor);
      const tab = await openTab(site);
      await tab.open('/search?q=quokka');
      await solveImage(tab);
      await tab.sees('Feeding a quokka', 'main');
    });
  });
});

describe('the proof of work', () => {
  beforeAll(() => site.addPlugin('dist/examples/example-captcha.tgz', { difficulty: 'low' }));

  test('solves itself, and the sign-up goes through', async () => {
    const tab = await openTab(site);
    await startSignUp(tab);
    await tab.arrivesAt('/users/account-inactive');
    expect(tab.requests).toContainEqual(expect.stringContaining('/example-captcha/'));
  });

  test('shows its progress, and can be closed and started again', async () => {
    const tab = await openTab(site, { width: 320 });
    const reply = await site.visitor.attempt('GET user/action/record', { action: 'email' });
    const { parameters } = JSON.parse(reply.data.captcha_img);
    const unsolvable = JSON.stringify({ parameters: { ...parameters, keyPrefix: '0'.repeat(32) } });
    const body = JSON.stringify({ ...reply, data: { ...reply.data, captcha_img: unsolvable } });
    tab.faults.set(/action\/record/, { status: 200, contentType: 'application/json', body });

    const email = await startSignUp(tab);
    await tab.page.waitForFunction(() => document.querySelector('dialog progress')?.value > 0);
    await tab.sees('nothing for you to do', 'dialog [role=status]');
    await tab.hit('Escape');
    await tab.sees(UNSOLVED, 'main');
    expect(await tab.valueOf('Email')).toBe(email);

    tab.faults.clear();
    await tab.press('Sign up', 'main');
    await tab.arrivesAt('/users/account-inactive');
  });

  test('says that it needs HTTPS where the browser withholds crypto.subtle', async () => {
    const tab = await openTab(site);
    await tab.page.evaluateOnNewDocument(() => delete Crypto.prototype.subtle);
    await startSignUp(tab);
    await tab.sees('needs a secure connection', 'dialog');
  });
});
