import { ADMIN, eventually } from '@askloom/sdk/testing';
import { violationsOn } from '#test/accessibility';
import { archive, remove, stateOf } from '#test/archives';
import { openTab } from '#test/browser';
import { flag } from '#test/moderation';
import { answer, ask, comment, fixture, newSite, OPEN_SITE, reread, switchPlugin } from '#test/sites';

let site, member, question, reply;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, plugins: [fixture('showcase')] });
  await switchPlugin(site, 'showcase', true);
  member = await site.addMember();
  const fields = { edition: 'Studio Pro', cone: 1280, fired: '2030-01-01' };
  question = await ask(member, { title: 'Why does it crawl?', tags: ['kiln'], fields });
  reply = await answer(site.admin, question, '> Dust\n\nWipe it first.');
  await comment(member, reply);
  await ask(member, { title: 'Which clay is best?' });
});

const visit = async (person, path, size?) => (await openTab(site, size)).becomes(person, path);
const pick = async (tab, label, value) => {
  const id = await eventually(() =>
    tab.page.$$eval('label', (labels, text) => labels.find((one) => one.textContent === text).htmlFor, label),
  );
  await tab.page.select(`[id="${id}"]`, value);
};
const errorUnder = (tab, name, text) => tab.sees(text, `div:has(> [name="${name}"]) [role=alert]`);

async function firstHtml(path) {
  const response = await fetch(site.url + path);
  return { status: response.status, html: (await response.text()).replace(/<script.*?<\/script>/gs, '') };
}

describe('views', () => {
  test('are in the first HTML with the fields, and a page has its title and its status', async () => {
    const pages = {
      '/': ['>Top<', 'Handbook', 'This week', 'Fired daily', 'Open studio', 'Studio Pro', 'Add a filter'],
      [`/questions/${question.id}`]: ['A view of Why does it crawl?', '1280', 'Jan 1, 2030'],
      '/tags/kiln': ['A view of kiln'],
      '/spaces/general': ['A view of general'],
      [`/users/${member.username}`]: [`A view of ${member.username}`],
      '/board/a%20b?week=3': ['At /board/a%20b in week 3', '<title>Best potters - ', 'content="Who helps most"'],
      '/search': ['edition:Home'],
    };
    for (const [path, texts] of Object.entries(pages))
      await eventually(async () => {
        const { status, html } = await firstHtml(path);
        expect([path, status, texts.filter((text) => !html.includes(text))]).toEqual([path, 200, []]);
      });
    expect((await firstHtml('/')).html).not.toContain('>1280<');
    expect((await firstHtml('/board/none')).status).toBe(404);
    expect((await firstHtml('/board/broken')).html).toContain('role="alert"');
    expect((await firstHtml('/?safe-mode')).html).not.toContain('Open studio');
  });

  test('hydrate without a call, lead on without a reload, and are read again when late', async () => {
    const tab = await openTab(site);
    await tab.open('/');
    await tab.sees(`Row: question ${question.id}`);
    expect(await violationsOn(tab)).toEqual([]);
    expect(tab.requests.filter((url) => url.includes('/answer/api/'))).toEqual([]);
    await tab.page.evaluate(() => (window.isSame = true));
    await tab.follow('See the board');
    await tab.sees('At /board in week 1');
    expect(await tab.page.evaluate(() => [window.isSame, document.title])).toEqual([
      true,
      expect.stringContaining('Best potters'),
    ]);

    expect(await (await tab.open('/board/slow')).text()).not.toContain('At /board/slow');
    await tab.sees('At /board/slow');
  });

  test('need no browser half, and a selector that is none spares the page', async () => {
    const plain = { sdk: '^0.2.0', views: { '/rules': {} }, pages: [{ path: '/rules', title: 'Rules' }] };
    await site.addPlugin(archive('plain', { ...plain, server: `{ views: { '/rules': () => '<p>Be kind</p>' } }` }));
    const files = { 'browser/remote-entry.js': '' };
    await site.addPlugin(archive('picky', { sdk: '^0.2.0', slots: ['post'], post_selector: '>>[', files }));
    const tab = await openTab(site);
    await tab.open('/rules');
    await tab.sees('Be kind');
    await tab.idles();
    expect(tab.requests.filter((url) => url.includes('remote-entry'))).toEqual([]);
    await tab.open(`/questions/${question.id}`);
    await tab.sees(`Quoted: answer ${reply.id}`);
    await tab.sees(`Under: answer ${reply.id}`);
    expect(await tab.text()).not.toMatch(/Quoted: (question|comment)|A view of Why/);
    expect(tab.requests.filter((url) => url.includes('picky'))).toEqual([]);
    await Promise.all(['plain', 'picky'].map((slug) => remove(site, slug)));
  });
});

describe('fields', () => {
  test('filter lists, from a value and from the dialog, and each filter can be removed', async () => {
    const tab = await openTab(site, { width: 390 });
    await tab.page.emulateTimezone('America/Los_Angeles');
    await tab.open(`/questions/${question.id}`);
    await tab.sees('Jan 1, 2030');
    await tab.follow('Studio Pro');
    await tab.arrivesAt('/questions?field=edition%3AStudio+Pro');
    expect(await tab.count('[data-part=question-row]')).toBe(1);

    await tab.press('Add a filter');
    await pick(tab, 'Field', '1');
    await tab.fill({ From: '2000' });
    expect(await violationsOn(tab)).toEqual([]);
    await tab.press('Apply');
    await tab.sees('No questions match');
    await tab.follow('Remove the filter Cone: ≥ 2000');
    await tab.sees('Why does it crawl?', '[data-part=question-list]');
    expect((await firstHtml('/questions?field=gone:1')).status).toBe(404);
  });

  test('follow the tags in the ask form, survive a reload and a refusal, and are sent for the answer too', async () => {
    const tab = await visit(member, '/questions/ask');
    await tab.field('Fired on');
    await tab.follow('Tags', '[data-part=side-nav]');
    await tab.arrivesAt('/tags');

    await tab.open('/questions/ask');
    await tab.fill({ Title: 'Pinholes again' });
    await tab.press('Use the template');
    await pick(tab, 'Edition', 'Home');
    await tab.field('Cone');
    await tab.press('Post your question');
    await errorUnder(tab, 'fields.cone', 'Cannot be empty');
    await tab.fill({ Cone: '6.5' });
    await tab.click('[name=has_answer]');
    await tab.fill({ 'Your answer': 'Fire it more slowly.', Source: 'A secret book' });

    await tab.open('/questions/ask');
    await eventually(async () => expect(await tab.valueOf('Details')).toBe('Steps for Pinholes again'));
    await tab.field('Source');
    expect(await violationsOn(tab)).toEqual([]);
    await tab.press('Post your question');
    await errorUnder(tab, 'answer_fields.source', 'That is a secret.');
    await tab.fill({ Source: 'A handbook' });
    await tab.press('Post your question');
    await tab.sees('A handbook', '[data-part=answer] [data-part=fields]');
    const posted = await reread(member, { id: tab.path.split('/')[2] });
    expect(posted.fields).toEqual({ edition: 'Home', cone: 6.5, urgent: false });
  });

  test('are edited one by one, show in the history, and are not sent once they have left the form', async () => {
    const asked = await ask(member, { fields: { edition: 'Home', fired: '2030-05-05' } });
    const tab = await visit(member, `/posts/${asked.id}/edit`);
    await tab.fill({ Tags: 'kiln,' });
    await tab.fill({ Cone: '9' });
    await tab.click('[aria-label="Remove kiln"]');
    await pick(tab, 'Edition', '');
    await tab.press('Save the edit');
    await tab.sees('May 5, 2030');
    expect((await reread(member, asked)).fields).toEqual({ fired: '2030-05-05' });

    await tab.open(`/posts/${asked.id}/timeline`);
    await tab.press('Show the changes');
    await tab.sees('Home', '[data-field=edition] del');
  });

  test('of a profile are filled in by its member and by an admin, and find the member', async () => {
    const tab = await visit(member, '/users/settings/profile');
    await tab.fill({ Team: 'Glazing', 'About you': 'My secret' });
    await tab.press('Save');
    await errorUnder(tab, 'bio', 'That is a secret.');
    await tab.fill({ 'About you': 'A potter' });
    await tab.press('Save');
    await tab.sees('Saved');
    await tab.open('/users?field=team:glazing');
    expect(await tab.count('main li')).toBe(1);

    const admin = await visit(site.admin, `/admin/users/${member.id}`);
    await admin.click('main [aria-haspopup=menu]');
    await admin.choose('Edit profile', 'menuitem');
    expect(await admin.valueOf('Team')).toBe('Glazing');
    await admin.fill({ Team: 'Firing' });
    await admin.press('Save', 'dialog');
    await admin.sees('Saved');
    await admin.open(`/users/${member.username}`);
    await admin.sees('Firing', '[data-field=team]');
  });
});

test('a command runs once from each kind of menu, after its question', async () => {
  const tab = await visit(member, `/questions/${question.id}`);
  const menus = [
    ['answer', 'More actions on this answer'],
    ['comment', 'More actions on this comment'],
    ['tag', 'More actions on this tag', '/tags/kiln'],
    ['member', 'More about this member', `/users/${member.username}`],
  ];
  for (const [index, [type, label, path]] of menus.entries()) {
    if (path) await tab.open(path);
    await tab.press(label);
    await tab.choose('Greet', 'menuitem');
    await tab.sees('Say hello?');
    await tab.page.$eval('dialog [data-variant=primary]', (button) => (button.click(), button.click()));
    await tab.sees(`Greeting ${index + 1}, to a ${type}.`);
  }
});

test('a double click that closes a dialog does not reach the page under it', async () => {
  const tab = await visit(member, `/users/${member.username}`);
  await tab.press('More about this member');
  await tab.choose('Greet', 'menuitem');
  await tab.sees('Say hello?');
  const clicks = await tab.page.evaluateHandle(() => {
    const counts = [];
    document.addEventListener('click', ({ detail }) => counts.push(detail));
    return counts;
  });
  const { x, y } = await (await tab.page.$('dialog > button:last-child')).clickablePoint();
  await tab.page.mouse.click(x, y, { count: 2, delay: 50 });
  await tab.press('More about this member');
  expect(await clicks.jsonValue()).toEqual([1, 1]);
});

test("a command's dialog shows a refusal, and then the result, the bot's comment and its notice show", async () => {
  const asked = await ask(member, { title: 'The door sticks' });
  const tab = await visit(member, `/questions/${asked.id}`);
  await tab.press('More actions on the question');
  await tab.choose('Create ticket', 'menuitem');
  await tab.has('dialog input:focus');
  await tab.fill({ Number: '7' });
  await tab.press('Create', 'dialog');
  await errorUnder(tab, 'ticket', 'Start with T-.');
  await tab.fill({ Number: 'T-7' });
  await tab.press('Create', 'dialog');
  await tab.sees('T-7', '[data-field=ticket]');
  const bot = await tab.page.$eval('[data-part=comment] a', (link) => link.pathname);

  await tab.press('Mark');
  await tab.sees('Marked by hand');
  await tab.press('Listen');
  await tab.sees(`Hello, ${member.username}`);
  await tab.skips(5000);
  await tab.follow('Open', '[popover]');
  await tab.arrivesAt('/board');

  await eventually(async () => {
    await tab.open('/users/notifications');
    expect(await tab.text('main')).toMatch(/Showcase Your question has a ticket.\s+The door sticks/);
  });
  await tab.open(bot);
  await tab.sees('Bot', 'h1 + [data-part=badge]');
});

test('whatever a guard refuses or fails on, the member is told and keeps their text', async () => {
  const outcomes = { secret: 'That is a secret.', vague: 'Not like that.', crash: 'Showcase' };
  const tryEach = async (tab, label, button) => {
    const { path } = tab;
    for (const [word, message] of Object.entries(outcomes)) {
      await tab.fill({ [label]: `Some ${word} words` });
      await tab.press(button, 'main');
      await tab.sees(message, { secret: 'form [role=alert]', vague: 'dialog', crash: 'body' }[word]);
      if (word === 'vague') await tab.hit('Escape');
      expect([tab.path, await tab.valueOf(label)]).toEqual([path, `Some ${word} words`]);
    }
  };
  const tab = await visit(site.admin, `/questions/${(await ask(member)).id}`);
  await tab.click('[data-part=votes] button');
  await tab.sees('Voting is closed.', 'dialog');
  await tab.hit('Escape');
  await tab.sees('0', '[data-part=votes]');
  await tab.page.$eval('[data-part=editor] input[type=file]', (input) => {
    const { items, files } = new DataTransfer();
    items.add(
      new File(
        [Uint8Array.from(atob('R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=='), (one) => one.charCodeAt(0))],
        'secret.gif',
        { type: 'image/gif' },
      ),
    );
    Object.assign(input, { files }).dispatchEvent(new Event('change', { bubbles: true }));
  });
  await tab.sees('That is a secret.');
  await tryEach(tab, 'Your answer', 'Post your answer');
  await tab.open(`/questions/${question.id}`);
  await tab.press('Add a comment');
  await tryEach(tab, 'Your comment', 'Post the comment');
  await tab.open(`/posts/${question.id}/edit`);
  await tryEach(tab, 'Edit summary', 'Save the edit');
  await tab.open('/tags/create');
  await tab.fill({ 'Display name': 'Raku', 'URL slug': 'raku', Description: 'Quick firing.' });
  await tryEach(tab, 'Owner', 'Create the tag');
  await flag(site, member, await comment(site.admin, question));
  await tab.open('/review?type=flagged_post');
  await tab.press('Edit', 'main');
  await tab.fill({ Comment: 'Some secret words' });
  await tab.press('Save the edit');
  await errorUnder(tab, 'content', 'That is a secret.');

  const visitor = await openTab(site);
  await visitor.open('/users/register');
  await visitor.fill({ Email: 'new@example.com', Password: ADMIN.password, 'Password again': ADMIN.password });
  await tryEach(visitor, 'Name', 'Sign up');
});

test("the console has a plugin's capabilities, its dashboard slot and its guards' policy", async () => {
  const tab = await visit(site.admin, '/admin');
  await tab.sees('All kilns are cold.');
  await tab.open('/admin/showcase');
  await tab.sees('Route · Guards · Fields · Commands · Views');
  await tab.sees('from an account of its own');
  await tab.fill({ 'Deadline in milliseconds': '750' });
  await tab.choose('Allow the action', 'radio');
  await tab.press('Save the policy');
  await tab.sees('Saved');
  expect((await stateOf(site, 'showcase')).guard_policy).toEqual({ deadline_ms: 750, on_failure: 'allow' });
});
