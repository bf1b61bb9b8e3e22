import { askPath, subjectOf } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import { openSecondTab, openTab } from '#test/browser';
import { ask, comment, newSite, reread, setThresholds, switchPlugin, tagNamed } from '#test/sites';

const DRAFT_PAUSE_MS = 3000;

let site, ann, bob;
beforeAll(async () => {
  site = await newSite();
  [ann, bob] = [await site.addMember(), await site.addMember()];
  await setThresholds(site, { 'tag.add': 1000 });
});

const visit = async (member, path) => (await openTab(site)).becomes(member, path);
const pathOf = (question) => `/questions/${question.id}/${question.url_title}`;
const holds = (tab, label, text) => eventually(async () => expect(await tab.valueOf(label)).toBe(text));
const inFront = async (tab) => (await tab.page.bringToFront(), tab);

/** The site does what the next such write asks, and the page never hears of it. */
const loseReply = (tab, path) =>
  tab.page.evaluate((wanted) => {
    const real = window.fetch;
    window.fetch = async (url, init) => {
      const response = await real(url, init);
      if (init.method === 'GET' || !url.endsWith(wanted)) return response;
      window.fetch = real;
      throw new TypeError('Failed to fetch');
    };
  }, path);

async function sendTwice(tab, path, button) {
  await loseReply(tab, path);
  await tab.press(button);
  await tab.sees('The site did not answer');
  // That message may still be the one from an earlier try.
  await tab.idles();
  await tab.press(button);
}

test('two tabs keep a draft each, whatever the other posts, and one from a closed tab can be resumed', async () => {
  const first = await visit(ann, '/questions/ask');
  await first.fill({ Title: 'From the first tab' });
  await first.skips(DRAFT_PAUSE_MS);

  const second = await openSecondTab(first, '/questions/ask');
  await second.sees('From the first tab', '[data-other-drafts]');
  expect(await second.valueOf('Title')).toBe('');
  await second.fill({ Title: 'From the second tab', Details: 'Posted.', Tags: 'support,' });
  await second.press('Post your question');
  await second.arrivesAt(expect.stringContaining('from-the-second-tab'));
  await second.open('/questions/ask');
  await second.fill({ Title: 'Left in a closed tab' });
  await second.open('/tags');

  await (await inFront(first)).open('/questions/ask');
  await holds(first, 'Title', 'From the first tab');
  expect(await first.text('[data-other-drafts]')).not.toContain('first');
  await first.press('Resume');
  await holds(first, 'Title', 'Left in a closed tab');
  await first.sees('From the first tab', '[data-other-drafts]');
  expect(await first.text('[data-other-drafts]')).not.toMatch(/second|closed/);
});

test('a draft that is discarded from another tab stays with the tab that has it open', async () => {
  const first = await visit(ann, '/questions/ask');
  await first.fill({ Title: 'Still being written' });
  await first.skips(DRAFT_PAUSE_MS);
  const second = await openSecondTab(first, '/questions/ask');
  await second.press('Discard');
  await second.press('Discard the draft', 'dialog');
  await second.idles();

  await (await inFront(first)).open('/questions/ask');
  await holds(first, 'Title', 'Still being written');
});

test('a draft from an earlier release comes back, takes the tag to ask in, and is discarded only after a question', async () => {
  const tab = await visit(ann, '/tags/support');
  await tab.page.evaluate(
    (key) => localStorage.setItem(key, JSON.stringify({ value: { title: 'An old draft' }, at: Date.now() })),
    `askloom:draft:${ann.id}:question`,
  );
  await tab.follow('Ask in this tag');
  await holds(tab, 'Title', 'An old draft');
  await tab.has('[aria-label="Remove support"]');

  await tab.fill({ Details: 'Typed since.' });
  await tab.press('Discard the draft');
  await tab.press('Cancel', 'dialog');
  expect(await tab.valueOf('Details')).toBe('Typed since.');
});

test('a reply that is resumed after a reload is still a reply', async () => {
  const question = await ask(ann);
  const remark = await comment(ann, question);
  const tab = await visit(bob, pathOf(question));
  await tab.press('Reply');
  const label = `Your reply to ${ann.username}`;
  await tab.fill({ [label]: 'Half of a reply' });
  await tab.open(tab.path);
  await tab.press('Finish your comment');
  await holds(tab, label, 'Half of a reply');
  await tab.press('Post the comment');
  await tab.has('[data-comment]:focus');

  const { list } = await bob.call('GET comment/page', { object_id: question.id });
  expect(list.find((one) => one.username === bob.username).reply_comment_id).toBe(remark.comment_id);
});

test('a cancelled edit of a post or a comment leaves nothing behind, and a comment is edited from its end', async () => {
  const question = await ask(ann, { content: 'As posted.' });
  await comment(ann, question, 'As remarked');
  const tab = await visit(ann, `/posts/${question.id}/edit`);
  await tab.fill({ Details: 'Abandoned.' });
  await tab.press('Cancel');
  await tab.press('Leave');
  await tab.arrivesAt(pathOf(question));

  await tab.press('Edit', '[data-comment]');
  await tab.field('Edit the comment');
  await tab.page.keyboard.type(' twice');
  await holds(tab, 'Edit the comment', 'As remarked twice');
  await tab.press('Cancel');
  await tab.press('Discard the draft', 'dialog');
  await tab.press('Edit', '[data-comment]');
  await holds(tab, 'Edit the comment', 'As remarked');

  await tab.open(`/posts/${question.id}/edit`);
  await holds(tab, 'Details', 'As posted.');
});

test('trying again after a lost reply leads to the question, the answer, the comment or the edit, each made once', async () => {
  const tab = await visit(bob, '/questions/ask');
  await tab.fill({ Title: 'Asked but once', Details: 'Is it there?', Tags: 'support,' });
  await sendTwice(tab, '/question', 'Post your question');
  await tab.arrivesAt(expect.stringMatching(/^\/questions\/\d+\/asked-but-once$/));
  const id = tab.path.split('/')[2];

  await tab.fill({ 'Your answer': 'Answered but once.' });
  await sendTwice(tab, '/answer', 'Post your answer');
  await tab.sees('Answered but once.', '[data-answer][data-linked=true]');

  await tab.press('Add a comment', '[data-answer]');
  await tab.fill({ 'Your comment': 'Remarked but once.' });
  await sendTwice(tab, '/comment', 'Post the comment');
  await tab.sees('Remarked but once.', '[data-comment]');

  await tab.open(`/posts/${id}/edit`);
  await tab.fill({ Details: 'Edited but once.' });
  await sendTwice(tab, '/question', 'Save the edit');
  await tab.arrivesAt(`/questions/${id}/asked-but-once`);
  await tab.sees('Edited but once.', 'article');

  expect([await tab.count('[data-answer]'), await tab.count('[data-comment]')]).toEqual([1, 1]);
  expect(await tab.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('draft')))).toEqual([]);
});

test('an answer that is written only after the question’s reply was lost is posted too', async () => {
  const tab = await visit(bob, '/questions/ask');
  await tab.fill({ Title: 'Answered late', Details: 'Is it there?', Tags: 'support,' });
  await loseReply(tab, '/question');
  await tab.press('Post your question');
  await tab.sees('The site did not answer');
  await tab.choose('I have the answer too, and want to share it', 'checkbox');
  await tab.fill({ 'Your answer': 'Written meanwhile.' });
  await tab.press('Post your question');
  await tab.sees('Written meanwhile.', '[data-answer]');
});

test('saving a comment that a moderator has edited meanwhile shows their text first', async () => {
  const question = await ask(ann);
  const { comment_id } = await comment(ann, question, 'As remarked');
  const tab = await visit(ann, pathOf(question));
  await tab.press('Edit', '[data-comment]');
  await tab.fill({ 'Edit the comment': 'As I now see it' });
  await site.admin.call('PUT comment', { comment_id, original_text: 'As moderated' });
  await tab.press('Save the edit');
  await tab.sees('“As moderated”');
  await tab.press('Save the edit');
  await tab.sees('As I now see it', '[data-comment] [data-post-body]');
});

test('a tag that is created while the form says that it does not exist is accepted', async () => {
  const tab = await visit(bob, '/questions/ask');
  await tab.fill({ Title: 'With a late tag', Details: 'Wait for it.', Tags: 'latecomer,' });
  await tab.sees('There is no tag “latecomer”.');
  await site.admin.call('POST tag', { slug_name: 'latecomer', display_name: 'latecomer', original_text: 'New.' });
  await tab.press('Post your question');
  await tab.arrivesAt(expect.stringContaining('with-a-late-tag'));
});

test('two members with the page open each invite someone, and a name of nobody is refused', async () => {
  const [first, second] = [await site.addMember(), await site.addMember()];
  const question = await ask(ann);
  const tab = await visit(bob, pathOf(question));
  const { name: offer } = (await reread(bob, question)).extends_actions[0];
  await tab.press(offer);
  await ann.call('PUT question/invite', { id: question.id, invite_user: [first.username] });

  await tab.fill({ People: 'Some Body' });
  await tab.press('Save');
  await tab.sees('choose a person from the list', 'dialog');
  await tab.press('Remove some body');
  await tab.fill({ People: `@${second.username}` });
  await tab.press('Save');
  await tab.sees('The invitations are saved.');
  const invited = await ann.call('GET question/invite', { id: question.id });
  expect(invited.map(({ id }) => id).sort()).toEqual([first.id, second.id].sort());
});

test('an invitation can be taken back from someone who has changed their name meanwhile', async () => {
  const [question, invited] = [await ask(ann), await site.addMember()];
  await ann.call('PUT question/invite', { id: question.id, invite_user: [invited.username] });
  const tab = await visit(ann, pathOf(question));
  await tab.press((await reread(ann, question)).extends_actions[0].name);
  await invited.call('PUT user/info', { username: 'renamed' });
  await tab.press(`Remove ${invited.username}`);
  await tab.press('Save');
  await tab.sees('The invitations are saved.');
  expect(await ann.call('GET question/invite', { id: question.id })).toEqual([]);
});

test('a link fills the ask form through a login, and sets an earlier draft aside without losing it', async () => {
  await ask(site.admin, { tags: ['c++', 'vpn'] });
  const member = await site.addMember();
  const link = askPath({ title: 'Is a & b = c?', body: 'One\n*two*', tags: ['C++', 'vpn'] });
  const tab = await openTab(site);
  await tab.open(link);
  await tab.arrivesAt('/users/login');
  await tab.submitLogin(member.email);
  await holds(tab, 'Title', 'Is a & b = c?');
  await holds(tab, 'Details', 'One\n*two*');

  await tab.fill({ Title: 'Reworded' });
  await tab.open(link);
  await holds(tab, 'Title', 'Reworded');
  await tab.open(askPath({ title: 'Another' }));
  await holds(tab, 'Title', 'Another');
  await tab.press('Resume');
  await holds(tab, 'Title', 'Reworded');
  await tab.press('Post your question');
  await tab.sees('c++', '[data-part=question]');
  await tab.sees('vpn', '[data-part=question]');
});

test('a template follows the tags until the member writes, and from then on is only offered', async () => {
  await switchPlugin(site, 'templates', true);
  for (const name of ['crash', 'idea']) {
    await ask(site.admin, { tags: [name] });
    const tagId = subjectOf('tag', (await tagNamed(site.admin, name)).tag_id).id;
    const template = { name: `About the ${name}`, tagId, body: `Your ${name}:`, guidance: `Describe the **${name}**` };
    await site.admin.attemptRoute('templates', 'POST templates', template);
  }
  const tab = await visit(await site.addMember(), askPath({ tags: ['crash'] }));
  await holds(tab, 'Details', 'Your crash:');
  await tab.sees('Describe the crash', 'aside');

  // An untouched template holds nobody back, is no draft, and goes with its tag.
  await tab.follow('Tags', 'nav');
  await tab.arrivesAt('/tags');
  await tab.open(askPath({ tags: ['crash', 'idea'] }));
  await holds(tab, 'Details', 'Your crash:');
  expect(await tab.text('main')).not.toContain('typed earlier');
  await tab.press('Remove crash');
  await holds(tab, 'Details', 'Your idea:');

  await tab.fill({ Details: 'My own words' });
  await tab.fill({ Tags: 'crash,' });
  await tab.press('Remove idea');
  await tab.press('About the crash');
  await holds(tab, 'Details', 'My own words\n\nYour crash:');

  // The template's own form has no draft, so it asks before it is left, unless the template is deleted.
  const admin = await visit(site.admin, '/templates');
  await admin.follow('About the idea');
  await admin.fill({ Name: 'Reworded' });
  await admin.follow('Tags', 'nav');
  await admin.sees('Unsaved changes', 'dialog');
  await admin.press('Cancel', 'dialog');
  await admin.press('Delete');
  await admin.press('Delete', 'dialog');
  await admin.arrivesAt('/templates');
  await switchPlugin(site, 'templates', false);
});
