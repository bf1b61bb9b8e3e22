import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { ask, editOf, newSite, reread, setSynonyms, setThresholds, tagNamed, untilFound } from '#test/sites';

let site, author, other;

const DRAFT_PAUSE_MS = 3000;

const REVIEWED = {
  'question.edit_without_review': 1000,
  'question.audit': 1000,
  'answer.audit': 1000,
  'tag.audit': 1000,
};

beforeAll(async () => {
  site = await newSite();
  [author, other] = [await site.addMember(), await site.addMember()];
});
beforeEach(() => setThresholds(site, REVIEWED));

const visit = async (member, path) => (await openTab(site)).becomes(member, path);
const arrivesAtQuestion = (tab) => tab.arrivesAt(expect.stringMatching(/^\/questions\/\d+\//));
const marked = (tab, mark) => tab.page.$$eval(mark, (all) => all.map((one) => one.textContent.trim()));

test('asking shows similar questions, offers main tags, creates a new one, and takes one’s own answer', async () => {
  await untilFound(author, 'glazes', await ask(other, { title: 'Mixing glazes at home', tags: ['kubernetes'] }));
  await setSynonyms(site.admin, 'kubernetes', ['k8s']);
  const tab = await visit(author, '/questions/ask');
  const editorTop = async () => (await (await tab.field('Details')).boundingBox()).y;
  const before = await editorTop();
  await tab.fill({ Title: 'How do I mix a glaze?' });
  await tab.sees('Mixing glazes at home');
  expect(await editorTop()).toBe(before);

  await tab.fill({ Details: 'From raw materials.', Tags: 'k8' });
  await tab.choose('kubernetes', 'option');
  await tab.fill({ Tags: 'Raw Glaze' });
  await tab.choose('Create the tag “raw-glaze”', 'option');
  expect([await tab.valueOf('Display name'), await tab.valueOf('URL slug')]).toEqual(['Raw Glaze', 'raw-glaze']);
  await tab.fill({ 'URL slug': 'raw/glaze', Description: 'Unfritted.' });
  await tab.press('Add the tag');
  await tab.sees('URL slug contains unallowed character set.');
  await tab.fill({ 'URL slug': 'raw' });
  await tab.press('Add the tag');
  await tab.sees('raw (new)');

  await tab.choose('I have the answer too, and want to share it', 'checkbox');
  await tab.fill({ 'Your answer': 'Sieve it twice.' });
  await tab.press('Post your question');
  await arrivesAtQuestion(tab);
  await tab.sees('Sieve it twice.', '[data-answer]');
  expect(await tagNamed(author, 'raw')).toMatchObject({
    display_name: 'Raw Glaze',
    description: 'Unfritted.',
    question_count: 1,
  });
  expect((await tagNamed(author, 'k8s')).question_count).toBe(2);
});

test('a question cannot be sent again while its page is loading', async () => {
  const tab = await visit(author, '/questions/ask');
  const waiting = [];
  tab.holds.set(/question\/info/, waiting);
  await tab.fill({ Title: 'Only the once', Details: 'Please.', Tags: 'support,' });
  await tab.press('Post your question');
  await eventually(() => expect(waiting).toHaveLength(1));
  expect(await tab.count('main [type=submit][aria-busy=true]')).toBe(1);
  await tab.press('Post your question');
  tab.holds.clear();
  await waiting[0].continue();
  await arrivesAtQuestion(tab);
  expect(tab.requests.filter((url) => url.endsWith('v1/question'))).toHaveLength(1);
});

test('a member who may not create tags gets existing ones for what they type, or is told at once', async () => {
  await ask(site.admin, { tags: ['discussion', 'scope', 'slips', 'wedging'] });
  await setThresholds(site, { 'tag.add': 500 });
  const tab = await visit(author, '/questions/ask');
  await tab.sees('You need 500 reputation to create a tag.');
  await (await tab.field('Tags')).type('disc\nscope slips\nzzz\nwed');
  await tab.hit('Tab');
  await eventually(async () =>
    expect(await marked(tab, 'main [aria-label^=Remove]')).toEqual([
      'discussion',
      'scope',
      'slips',
      'zzz (no such tag)',
      'wedging',
    ]),
  );
  await tab.sees('There is no tag “zzz”.');
});

test('a tag that was just put right stays so when the next is entered before the page is redrawn', async () => {
  await ask(site.admin, { tags: ['kilns', 'cones'] });
  const tab = await visit(author, '/questions/ask');
  const lookups = [];
  tab.holds.set(/tags=kilns-cones%2Ckilns/, lookups);
  await (await tab.field('Tags')).type('kilns cones\nraku');
  await eventually(() => expect([lookups.length, tab.underWay.size]).toEqual([1, 1]));

  // React asks for its turn to draw through a message port. On a busy machine, a key gets in before it.
  await tab.page.evaluate(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (...message) {
      MessagePort.prototype.postMessage = post;
      window.redraw = () => post.apply(this, message);
    };
  });
  await lookups[0].continue();
  await tab.page.waitForFunction(() => window.redraw);
  await tab.hit('Enter');
  await tab.page.evaluate(() => window.redraw());

  await tab.idles();
  expect(await marked(tab, 'main [aria-label^=Remove]')).toEqual(['kilns', 'cones', 'raku (new)']);
});

test('a draft is stored after a pause, leaving asks first, and the draft comes back until it is discarded', async () => {
  const tab = await visit(other, '/questions/ask');
  await tab.fill({ Title: 'Half a thought' });
  await tab.skips(DRAFT_PAUSE_MS);
  expect(await tab.page.evaluate(() => JSON.stringify(localStorage))).toContain('Half a thought');

  await tab.follow('Tags', 'nav');
  await tab.sees('Are you sure you want to leave the page? Your changes may not be saved.');
  await tab.press('Cancel');
  expect(tab.path).toBe('/questions/ask');
  await tab.follow('Tags', 'nav');
  await tab.press('Leave');
  await tab.arrivesAt('/tags');

  await tab.follow('Ask');
  expect(await tab.valueOf('Title')).toBe('Half a thought');
  await tab.press('Discard the draft');
  await tab.press('Discard the draft', 'dialog');
  await eventually(async () => expect(await tab.valueOf('Title')).toBe(''));
  await tab.follow('Tags', 'nav');
  await tab.arrivesAt('/tags');
});

test('the second of two editors is told, loses nothing even over a reload, and can combine both edits', async () => {
  const question = await ask(author, { content: 'One.\n\nTwo.\n\nThree.' });
  const tab = await visit(author, `/posts/${question.id}/edit`);
  await tab.fill({ Details: 'One.\n\nTwo.\n\nThree, by me.', 'Edit summary': 'Mine' });
  await site.admin.call(
    'PUT question',
    editOf(question, { title: 'Their title', content: 'One, by them.\n\nTwo.\n\nThree.' }),
  );

  await tab.press('Save the edit');
  await tab.sees('admin saved the changes below');
  expect(await tab.text()).not.toContain('Someone else changed this');
  await tab.open(tab.path);
  await tab.sees('by them', '[data-conflict]');
  expect(await tab.text()).not.toContain('what you typed earlier');
  expect(await tab.valueOf('Details')).toBe('One.\n\nTwo.\n\nThree, by me.');

  await tab.press('Combine both edits');
  await tab.press('Save the edit');
  await arrivesAtQuestion(tab);
  expect(await reread(author, question)).toMatchObject({
    title: 'Their title',
    content: 'One, by them.\n\nTwo.\n\nThree, by me.',
  });
});

test('edits of the same line cannot be combined, and the second editor may go on with theirs', async () => {
  const question = await ask(author, { content: 'Original.' });
  const tab = await visit(author, `/posts/${question.id}/edit`);
  await tab.fill({ Details: 'Mine.' });
  await site.admin.call('PUT question', editOf(question, { content: 'Theirs.' }));
  await tab.press('Save the edit');
  await tab.sees('You both changed the same lines.');
  await tab.press('Go on with my text only');
  await tab.press('Save the edit');
  await arrivesAtQuestion(tab);
  expect(await reread(author, question)).toMatchObject({ content: 'Mine.', version: 3 });
});

test('a clash in the text leaves the title and the tags to be combined', async () => {
  const question = await ask(author, { content: 'Original.' });
  const tab = await visit(author, `/posts/${question.id}/edit`);
  await tab.fill({ Details: 'Mine.' });
  await site.admin.call(
    'PUT question',
    editOf(question, { title: 'Their title', content: 'Theirs.', tags: ['theirs'] }),
  );
  await tab.press('Save the edit');
  await tab.press('Keep my version of that, and combine the rest');
  await tab.press('Save the edit');
  await arrivesAtQuestion(tab);
  expect(await reread(author, question)).toMatchObject({
    title: 'Their title',
    content: 'Mine.',
    tags: [{ slug_name: 'theirs' }],
  });
});

test('a suggested edit says that it will wait, closes the edit page, and shows once it is approved', async () => {
  const question = await ask(author, { title: 'Teh kiln is cold' });
  const editor = await visit(other, `/questions/${question.id}`);
  await editor.follow('Edit');
  await editor.sees('Your edit will be reviewed before it shows.');
  await editor.fill({ Title: 'The kiln is cold' });
  await editor.press('Save the edit');
  await editor.sees('Your revision will show after review.');
  await editor.follow('Edit');
  await editor.sees('A suggested edit to this is waiting for review.');
  await editor.open('/review');
  await editor.sees("You don't have permission");

  const reviewer = await visit(site.admin, '/');
  await reviewer.follow('Review 1');
  await reviewer.sees('1 of 1');
  expect([await marked(reviewer, 'del'), await marked(reviewer, 'ins')]).toEqual([['Teh'], ['The']]);
  await reviewer.press('Approve');
  await reviewer.sees('Nothing to review');
  await editor.open(`/questions/${question.id}`);
  await editor.sees(`edited by ${other.username}`);
});

test('a timeline needs a login, shows what an edit changed, and restores an earlier version', async () => {
  const question = await ask(author, { content: 'Fire it to cone six.', tags: ['firing'] });
  await site.admin.call(
    'PUT question',
    editOf(question, { content: 'Fire it to cone ten.', tags: ['cones'], edit_summary: 'Hotter' }),
  );
  await other.call('POST vote/up', { object_id: question.id });

  const tab = await openTab(site);
  await tab.open(`/posts/${question.id}/timeline`);
  await tab.submitLogin(author.email);
  await tab.sees('Hotter', '[data-event=edited]');
  await tab.press('Show the changes');
  await eventually(async () =>
    expect([await marked(tab, 'del'), await marked(tab, 'ins')]).toEqual([
      ['six', 'firing'],
      ['ten', 'cones'],
    ]),
  );

  await tab.press('Show this version');
  await tab.press('Restore this version');
  await tab.press('Restore', 'dialog');
  await tab.sees('Rolled back');
  expect(await reread(author, question)).toMatchObject({
    content: 'Fire it to cone six.',
    tags: [{ slug_name: 'firing' }],
  });
  await tab.follow('With votes');
  await tab.sees(other.username, '[data-event=upvote]');
});

test('an edit page for something that is not there is a 404', async () => {
  const tab = await visit(author, '/');
  for (const path of ['/posts/nonsense/edit', '/posts/10010000000099999/edit', '/tags/10030000000099999/timeline']) {
    await tab.open(path);
    await tab.sees("this page doesn't exist");
  }
});
