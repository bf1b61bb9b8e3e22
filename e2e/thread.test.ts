import { DUPLICATE_REASON } from '@askloom/sdk/contract';
import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { answer, ask, comment, newSite, OPEN_SITE, reread, untilFound } from '#test/sites';

let site, asker, helper;

beforeAll(async () => {
  site = await newSite({ ...OPEN_SITE, basePath: '/qa', env: { TZ: 'America/Los_Angeles' } });
  [asker, helper] = [await site.addMember(), await site.addMember()];
});

const pathOf = ({ id, url_title: slug }) => `/questions/${id}/${slug}`;
const visit = async (member, question) => (await openTab(site)).becomes(member, pathOf(question));
const isInView = async (tab, selector) => (await tab.page.$(selector)).isIntersectingViewport();

async function act(tab, name, type = 'question') {
  await tab.press(type === 'question' ? 'More actions on the question' : 'More actions on this answer');
  await tab.choose(name, 'menuitem');
}

async function confirm(tab, name, type?) {
  await act(tab, name, type);
  await tab.press(name, 'dialog');
}

test('a new post shows as just now, whatever the zones of the site and the server', async () => {
  await site.admin.call('PUT admin/siteinfo/interface', { time_zone: 'Europe/Moscow' });
  const tab = await openTab(site);
  await tab.open(pathOf(await ask(asker)));
  await tab.sees('asked just now');
  expect(await tab.page.$eval('article time', (time) => time.title)).toContain('GMT+3');
});

test('members comment, reply, vote, edit and delete', async () => {
  const question = await ask(asker);
  const tab = await visit(helper, question);
  await tab.press('Add a comment');
  await tab.fill({ 'Your comment': `Which version,\n@${asker.username}?` });
  await tab.press('Post the comment');
  await tab.sees(`Which version,\n@${asker.username}?`, '[data-comment]');
  await tab.press('Edit', '[data-comment]');
  await tab.fill({ 'Edit the comment': 'Which version is it?' });
  await tab.press('Save the edit');
  await tab.sees('Which version is it?', '[data-comment]');

  const other = await visit(asker, question);
  await other.press('Vote the comment up: 0 votes');
  await other.press('Reply');
  await other.fill({ [`Your reply to ${helper.username}`]: 'The latest one.' });
  await other.press('Post the comment');
  await other.sees(`to ${helper.username}`, '[data-comment]:last-child');
  await other.press('Delete', '[data-comment]:last-child');
  await other.press('Delete', 'dialog');
  await eventually(async () => expect(await other.count('[data-comment]')).toBe(1));
  expect((await reread(asker, question)).top_comments).toMatchObject({ count: 1, list: [{ vote_count: 1 }] });
});

test('a comment completes names, those in the thread first, and takes the focus once posted', async () => {
  const tab = await visit(site.admin, await ask(helper));
  await tab.press('Add a comment');
  await (await tab.field('Your comment')).type('Thanks @mem');
  await tab.sees(`@${asker.username}`, 'main [role=listbox]');
  await tab.page.keyboard.type('\nagain');
  expect(await tab.valueOf('Your comment')).toBe(`Thanks @${helper.username} again`);
  await tab.press('Post the comment');
  await tab.has('[data-comment]:focus a.mention');
});

test('unsent texts are within reach after a reload, even once the question is closed', async () => {
  const question = await ask(asker);
  const tab = await visit(helper, question);
  await tab.press('Add a comment');
  await tab.fill({ 'Your comment': 'Half a remark', 'Your answer': 'Half an answer' });
  await site.admin.call('PUT question/status', {
    id: question.id,
    close_type: DUPLICATE_REASON,
    close_msg: site.url + pathOf(await ask(asker)),
  });
  await tab.open(tab.path);
  expect(await tab.valueOf('Your unsent answer')).toBe('Half an answer');
  await tab.press('Discard the draft');
  await tab.press('Discard the draft', 'dialog');
  await eventually(async () => expect(await tab.count('main textarea')).toBe(0));
  await tab.press('Finish your comment');
  expect(await tab.valueOf('Your comment')).toBe('Half a remark');
  await tab.fill({ 'Your comment': '' });
  await tab.press('Cancel');
  await tab.sees('Add a comment');
});

test('three comments show and then fifteen at a time, and a link lands on one under an answer on another page', async () => {
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: false });
  const question = await ask(asker, { content: 'Line\n\n'.repeat(40) });
  let last, named;
  for (let count = 0; count < 21; count += 1) last = await answer(helper, question);
  for (let count = 0; count < 20; count += 1) named = await comment(asker, last);
  await site.admin.call('PUT admin/siteinfo/write', { restrict_answer: true });

  const tab = await openTab(site);
  await tab.open(`/questions/${question.id}?commentId=${named.comment_id}`);
  await tab.arrivesAt(`${pathOf(question)}/${last.id}?commentId=${named.comment_id}`);
  await eventually(async () => expect(await isInView(tab, `[data-comment="${named.comment_id}"]`)).toBe(true));
  await tab.press('Show 16 more comments');
  await tab.press('Show 4 more comments');
  await eventually(async () => expect(await tab.count('[data-comment]')).toBe(20));
});

test('reactions, bookmarks and follows show at once, and roll back when the call fails', async () => {
  const question = await ask(asker);
  const tab = await visit(helper, question);
  const waiting = [];
  tab.holds.set(/collection\/switch/, waiting);
  await tab.press('Bookmark');
  await tab.sees('Bookmark 1');
  await eventually(() => waiting.pop().abort());
  await tab.sees('The site did not answer');
  expect(await tab.text()).not.toContain('Bookmark 1');
  tab.holds.clear();

  for (const name of ['Bookmark', 'Follow', 'React', 'Heart 0']) await tab.press(name);
  await eventually(async () =>
    expect(await reread(helper, question)).toMatchObject({
      collected: true,
      is_followed: true,
      reaction_summary: [{ emoji: 'heart' }],
    }),
  );
  await tab.hit('Escape');
  await tab.has('[aria-label=React][aria-expanded=false]:focus');
  await tab.press('Share');
  await tab.sees(`${site.url}${pathOf(question)}?share=${helper.username}`, 'dialog');
});

test('staff close a question as a duplicate, which links the two, and reopen it', async () => {
  const [original, copy] = [
    await ask(asker, { title: 'Feeding quokkas' }),
    await ask(helper, { title: 'What to feed a quokka' }),
  ];
  await untilFound(asker, 'quokka', copy);
  const tab = await visit(site.admin, copy);
  await tab.sees('Related questions\nFeeding quokkas', 'aside');
  await act(tab, 'Close');
  await tab.sees('Needs details or focus');
  await tab.press('Close the question');
  await tab.sees('Please select a reason.');
  await tab.choose('Duplicate', 'radio');
  for (const [address, outcome] of [
    ['', 'Cannot be empty.'],
    ['the other one', 'URL format is incorrect.'],
    ['https://example.org/questions/1', 'URL origin does not match the current website.'],
    [`${site.url}/questions/10010000000099999`, 'There is no question at this address.'],
    [`${site.url}/tags`, 'There is no question at this address.'],
    [site.url + pathOf(original), 'Closed: Duplicate.'],
  ]) {
    await tab.fill({ 'The address of the earlier question': address });
    await tab.press('Close the question');
    await tab.sees(outcome);
  }
  await tab.sees('This question takes no new answers.');

  await tab.follow('Feeding quokkas', 'article');
  await tab.arrivesAt(pathOf(original));
  await tab.follow('See all that link here');
  await tab.arrivesAt(`/questions/linked/${original.id}`);
  await tab.sees('What to feed a quokka Closed', 'article');
  await tab.follow('What to feed a quokka', 'article');
  await confirm(tab, 'Reopen');
  await tab.sees('Post your answer');
});

test('a duplicate names the earlier question only to those who may open that', async () => {
  const [original, copy] = [await ask(asker), await ask(helper)];
  await site.admin.call('PUT question/status', {
    id: copy.id,
    close_type: DUPLICATE_REASON,
    close_msg: site.url + pathOf(original),
  });
  await asker.call('DELETE question', { id: original.id });
  expect((await reread(asker, copy)).operation.duplicate_of.title).toBe(original.title);
  expect((await reread(helper, copy)).operation.duplicate_of).toBeUndefined();
});

test('staff pin, unlist, delete and bring back, and an answer’s author deletes it', async () => {
  const question = await ask(asker);
  const posted = await answer(helper, question);
  const author = await visit(helper, question);
  await confirm(author, 'Delete', 'answer');
  await author.sees('Deleted', '[data-answer]');
  await author.sees('Post your answer');

  const tab = await (await openTab(site)).becomes(site.admin, `${pathOf(question)}/${posted.id}`);
  await confirm(tab, 'Undelete', 'answer');
  await tab.sees('1 answer');
  for (const [name, state] of [
    ['Pin', { pin: 2 }],
    ['Unpin', { pin: 1 }],
    ['Unlist', { show: 2 }],
    ['List', { show: 1 }],
    ['Delete', { status: 10 }],
    ['Undelete', { status: 1 }],
  ]) {
    await confirm(tab, name);
    await eventually(async () => expect(await reread(asker, question)).toMatchObject(state));
  }
});

test('the asker invites someone through the picker', async () => {
  const question = await ask(asker);
  const tab = await visit(asker, question);
  await tab.press('Invite people to answer');
  await tab.fill({ People: 'zz' });
  await tab.sees('Nobody’s name starts with “zz”.');
  await tab.fill({ People: '@adm' });
  await tab.hit('Enter');
  await tab.press('Remove admin');
  await tab.fill({ People: 'mem' });
  await tab.sees(helper.username, 'dialog [role=listbox]');
  const [list, box] = [
    await (await tab.page.$('dialog [role=listbox]')).boundingBox(),
    await (await tab.field('People')).boundingBox(),
  ];
  expect(list.y + list.height).toBeLessThan(box.y);
  await tab.choose(`${helper.username} @${helper.username}`, 'option');
  await tab.press('Save');
  await tab.sees('The invitations are saved.');
  await tab.sees(helper.username, 'aside');
});

test.each([
  [2, /^\/questions\/\d{17}\/\d{17}$/],
  [3, /^\/questions\/\w{4}\/a-title\/\w{4}$/],
  [4, /^\/questions\/\w{4}\/\w{4}$/],
  [1, /^\/questions\/\d{17}\/a-title\/\d{17}$/],
])(
  'with permalink %i an earlier address leads to the answer, where one can comment and edit',
  async (permalink, form) => {
    const question = await ask(asker, { title: 'A title' });
    const posted = await answer(helper, question);
    await site.admin.call('PUT admin/siteinfo/seo', { permalink });

    const tab = await (await openTab(site)).becomes(helper, `${pathOf(question)}/${posted.id}`);
    await tab.press('Add a comment', '[data-linked=true]');
    await tab.fill({ 'Your comment': 'A footnote.' });
    await tab.press('Post the comment');
    await tab.sees('A footnote.', '[data-answer] [data-comment]');
    await tab.follow('Edit', '[data-answer]');
    await tab.fill({ Answer: 'A better answer.' });
    await tab.press('Save the edit');
    await tab.arrivesAt(expect.stringMatching(form));
    await tab.sees('A better answer.', '[data-answer]');
  },
);

test('a member writes an article, follows its contents, and names an editor who then edits it', async () => {
  const tab = await (await openTab(site)).becomes(asker, '/questions/ask?tags=support');
  expect(await tab.text('[data-part=side-nav]')).not.toContain('Articles');
  await tab.follow('Write an article');
  await tab.fill({
    Text: `## Root\n\n${'A line.\n\n'.repeat(60)}## The end\n\n${'More.\n\n'.repeat(30)}`,
    Title: 'Our handbook',
  });
  await tab.press('Publish your article');
  await tab.sees('published just now');
  await tab.sees('Articles', '[data-part=side-nav]');
  expect(await tab.text('main')).not.toMatch(/No answers yet|Your answer/);

  expect(await isInView(tab, 'h2[id$=the-end]')).toBe(false);
  await tab.follow('The end', 'aside');
  await tab.idles();
  expect(await isInView(tab, 'h2[id$=the-end]')).toBe(true);

  await tab.press('Choose editors');
  await tab.fill({ People: `${helper.username},` });
  await tab.press('Save', 'dialog');
  await tab.sees('The editors are saved');

  const editor = await (await openTab(site)).becomes(helper, '/articles');
  await editor.follow('Our handbook');
  await editor.follow('Edit');
  await editor.fill({ Title: 'The handbook' });
  expect(await editor.text('main')).not.toContain('reviewed');
  await editor.press('Save the edit');
  await editor.sees('The handbook', 'h1');
});

test('a moderator turns a question into an article, whose dialogs then call it one', async () => {
  const tab = await visit(site.admin, await ask(asker));
  await confirm(tab, 'Turn into an article');
  await tab.sees('It is an article now.');
  await tab.press('More actions on the article');
  await tab.choose('Flag', 'menuitem');
  await tab.sees('Flag this article', 'dialog');
});
