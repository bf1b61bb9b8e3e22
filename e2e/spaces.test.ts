import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { flag } from '#test/moderation';
import { answer, ask, newSite, OPEN_SITE, reread, switchPlugin, untilFound } from '#test/sites';

const NAV = 'nav[aria-label=Site]';
const [EVERYONE, MEMBERS] = ['1', '2'];

let site, insider, outsider;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  [insider, outsider] = [await site.addMember(), await site.addMember()];
});

const visit = async (member, path) => (await openTab(site)).becomes(member, path);

async function newGroup(name, members, more = {}) {
  const { id } = await site.admin.call('POST admin/group', { name, ...more });
  await site.admin.call('PUT admin/group/members', { group_id: id, add: members.map((member) => member.id) });
  return id;
}

/** `levels` has each group's level under its id. */
async function newSpace(name, levels) {
  const grants = Object.entries(levels).map(([id, level]) => ({ group_id: id, level }));
  return (await site.admin.call('POST admin/space', { name, slug: name.toLowerCase(), grants })).id;
}

/** Chooses the option of a `select` that has this text. */
async function select(tab, selector, text) {
  const value = await eventually(() =>
    tab.page.$eval(selector, (list, wanted) => [...list.options].find((one) => one.text.includes(wanted)).value, text),
  );
  await tab.page.select(selector, value);
}

const readsOf = (tab) =>
  tab.page.evaluate(() => JSON.parse(document.getElementById('boot').text).reads.map(({ call }) => call));

test('a site without spaces or groups shows nothing of them, and reads nothing about them', async () => {
  const tab = await visit(insider, '/');
  await tab.follow('Tags', NAV);
  await tab.open('/questions/ask');
  await tab.idles();
  expect(await tab.text()).not.toMatch(/space|group/i);
  expect([...tab.requests, ...(await readsOf(tab))].filter((call) => /space|group/.test(call))).toEqual([]);
});

test('an admin makes a group and a space, a member asks there, and to anyone else none of it exists', async () => {
  const admin = await visit(site.admin, '/admin/groups');
  await admin.follow('New group');
  await admin.fill({ Name: 'People team' });
  await admin.press('Create the group');
  await admin.fill({ People: insider.username });
  await admin.press('Add to the group');
  await admin.sees(insider.username, '[data-members]');

  await admin.followUnder('Content', 'Spaces');
  await admin.follow('New space');
  await admin.fill({ Name: 'Pay and leave', Icon: '💼' });
  await admin.sees('Only admins can read this space.');
  await admin.press('Add a group');
  await select(admin, '[data-grant] select', 'People team');
  await admin.press('Create the space');
  await admin.sees('/spaces/pay-and-leave', 'main');

  const member = await visit(insider, '/');
  await member.follow('Pay and leave Restricted', NAV);
  await member.sees('Only admins and these groups can read this space: People team.');
  await member.follow('Ask', 'header');
  await member.sees('Only admins and these groups can read the question: People team.');
  await member.fill({ Title: 'How long is parental leave?', Details: 'For a second child.', Tags: 'leave,' });
  await member.press('Post your question');
  await member.sees('Pay and leave', 'main article [data-space]');
  await member.sees('Only admins and these groups can read your answer: People team.');
  const thread = member.path;
  expect(await (await member.open(thread)).text()).toMatch(/data-space="pay-and-leave"/);

  for (const path of ['/', `/users/${insider.username}`, '/spaces/pay-and-leave']) {
    await member.open(path);
    await member.has('main article a[data-space=pay-and-leave] [aria-label=Restricted]');
  }
  await member.follow('leave × 1');
  await member.arrivesAt('/spaces/pay-and-leave?tag=leave');
  await member.sees('How long is parental leave?', 'main article');

  for (const tab of [await visit(outsider, '/'), await openTab(site)]) {
    for (const path of [thread, '/spaces/pay-and-leave']) {
      expect([path, (await tab.open(path)).status()]).toEqual([path, 404]);
      await tab.sees('Page not found');
    }
    await tab.open('/spaces');
    expect(await tab.text()).not.toContain('Pay and leave');
  }
}, 120_000);

describe('with a restricted space', () => {
  let team, space, question;

  beforeAll(async () => {
    team = await newGroup('Security', [insider], { handle: 'security' });
    space = await newSpace('Vault', { [team]: 'ask' });
    question = await ask(insider, { title: 'Where are the keys?', space: 'vault' });
  });

  test('its page leads to a search within it, whose hits and suggestions are marked', async () => {
    await untilFound(insider, 'keys', question);
    const tab = await visit(insider, '/spaces/vault');
    await tab.follow('Search here');
    await tab.sees('space:slug', 'aside');
    await tab.has('main article a[data-space=vault]');
    await tab.fill({ Search: 'keys' });
    await tab.has('header [role=option] span[data-space=vault]');
  });

  test('its pages are for no search engine and no feed reader', async () => {
    await switchPlugin(site, 'feeds', true);
    const tab = await visit(insider, '/spaces/general');
    const head = () => Promise.all(['meta[content=noindex]', 'link[rel=alternate]'].map((one) => tab.count(one)));
    expect((await head()).map(Boolean)).toEqual([false, true]);
    for (const path of ['/spaces/vault', `/questions/${question.id}`]) {
      await tab.open(path);
      expect([path, await head()]).toEqual([path, [1, 0]]);
    }
  });

  test('a move that lets more people read asks first, and is in the timeline', async () => {
    const moved = await ask(insider, { space: 'vault' });
    const [general] = await site.admin.call('GET spaces');
    const tab = await visit(site.admin, `/questions/${moved.id}`);
    await tab.press('More actions on the question');
    await tab.choose('Move to another space', 'menuitem');
    await select(tab, 'dialog select', general.name);
    await tab.sees('Everyone can read the question.');
    await tab.press('Move');
    await tab.sees('Let more people read it?');
    expect(await tab.count('[popover]')).toBe(0);
    await tab.hit('Escape');
    await tab.has('dialog[open] [type=submit][aria-busy=false]');
    expect((await reread(site.admin, moved)).space.slug).toBe('vault');

    await tab.press('Move');
    await tab.press('Move anyway');
    await tab.sees('The question is moved.');
    await eventually(async () => expect(await tab.count('main article [data-space]')).toBe(0));
    await tab.open(`/posts/${moved.id}/timeline`);
    await tab.sees('Moved', '[data-event=moved]');
  });

  test('a mention offers readers and groups, and its writer is told of someone who cannot read', async () => {
    const tab = await visit(insider, `/questions/${question.id}`);
    await tab.press('Add a comment');
    await tab.fill({ 'Your comment': '@secu' });
    await tab.sees('@security · group', 'main [role=listbox]');
    await tab.fill({ 'Your comment': `@${outsider.username}` });
    await tab.idles();
    expect(await tab.count('main [role=option]')).toBe(0);
    await tab.press('Cancel');

    await tab.fill({ 'Your answer': `Ask @${outsider.username} about them.` });
    await tab.press('Post your answer');
    await tab.has('[data-answer]');
    await tab.skips(10_000);
    await tab.sees('Not everyone was told', 'dialog[open]');
    await tab.sees(outsider.username, 'dialog[open]');
  });

  test('a group is invited to a question', async () => {
    const tab = await visit(site.admin, `/questions/${question.id}`);
    await tab.press('Invite people to answer');
    await tab.fill({ Groups: 'Secu' });
    await tab.choose('Security @security', 'option');
    await tab.press('Save');
    await tab.has('aside a[href$="/groups/security"]');
  });

  test('muting a space takes it out of the navigation, and a former slug leads to the present one', async () => {
    const id = await newSpace('Noise', { [EVERYONE]: 'ask' });
    await site.admin.call('PUT admin/space', { id, slug: 'chatter' });
    const tab = await visit(outsider, '/spaces/noise?order=score');
    await tab.arrivesAt('/spaces/chatter?order=score');
    await tab.press('Mute');
    await eventually(async () => expect(await tab.text(NAV)).not.toContain('Noise'));
    await tab.press('Follow');
    await tab.sees('Noise', NAV);
  });

  test('a member who may only read is told so, and is offered no way to write', async () => {
    await newSpace('Notices', { [MEMBERS]: 'read' });
    const notice = await ask(site.admin, { space: 'notices' });
    const tab = await visit(outsider, `/questions/${notice.id}`);
    await tab.sees('You can read this space, but not answer, comment or vote in it.');
    expect(await tab.text('main')).not.toMatch(/Add a comment|Your answer/);
    expect(await tab.count('[aria-label="Vote up"]:enabled, [aria-label=React]:not([hidden])')).toBe(0);
  });

  test("a space's moderator reviews and closes there, without the powers of staff", async () => {
    const keeper = await site.addMember();
    await newSpace('Workshop', { [MEMBERS]: 'ask', [await newGroup('Keepers', [keeper])]: 'moderate' });
    const asked = await ask(insider, { space: 'workshop' });
    await flag(site, outsider, await answer(insider, asked, 'Buy my glaze.'));

    const tab = await visit(keeper, '/');
    await tab.follow('Review 1');
    await tab.sees('Workshop', '[data-item]:not([inert]) [data-space]');
    expect(await tab.text('main')).not.toMatch(/spammer|users/i);
    await tab.press('Delete');
    await tab.press('Delete the post');
    await tab.sees('Nothing to review');

    await tab.open(`/questions/${asked.id}`);
    await tab.press('More actions on the question');
    await tab.sees('Close', '[role=menu]');
    await tab.choose('Pin', 'menuitem');
    await tab.press('Pin', 'dialog');
    await tab.sees('Pinned', 'main article');
  });

  test('opening a space that has questions asks first, and deleting a group names the spaces that it is in', async () => {
    const tab = await visit(site.admin, `/admin/spaces/${space}`);
    await tab.press('Add a group');
    await select(tab, '[data-grant]:last-child select', 'Everyone');
    await tab.press('Save');
    await tab.sees('Open Vault?');
    await tab.press('Cancel');
    await tab.idles();
    expect((await reread(site.admin, question)).space.is_restricted).toBe(true);

    await tab.open(`/admin/groups/${team}`);
    await tab.press('Delete the group');
    await tab.sees('in these spaces: Vault.');
    await tab.open(`/admin/users/${insider.id}`);
    await eventually(async () => expect(await tab.text('main table')).toMatch(/Vault\s+Ask\s+through Security/));
  });

  test('a deleted space keeps its questions for admins, until it is restored', async () => {
    const id = await newSpace('Attic', { [MEMBERS]: 'ask' });
    const kept = await ask(outsider, { space: 'attic' });
    const tab = await visit(site.admin, `/admin/spaces/${id}`);
    await tab.press('Delete the space');
    await tab.sees('Any questions stay, for admins alone');
    await tab.press('Delete the space', 'dialog');
    await tab.sees('Deleted', 'main table');
    await expect(reread(outsider, kept)).rejects.toThrow('failed with 404');

    await tab.follow('Attic Restricted', 'main');
    await tab.fill({ 'URL slug': 'loft' });
    await tab.press('Add a group');
    await select(tab, '[data-grant] select', 'Members');
    await tab.press('Restore the space');
    await tab.press('Open the space');
    await eventually(async () => expect((await reread(outsider, kept)).space.slug).toBe('loft'));
  });

  test('a draft for one space that is opened from another waits for a choice, which outlasts a reload', async () => {
    await newSpace('Lobby', { [EVERYONE]: 'ask' });
    const tab = await visit(insider, '/questions/ask?space=vault');
    await tab.fill({ Title: 'What is the code?', Details: 'Of the safe.', Tags: 'support,' });
    await tab.open('/questions/ask?space=lobby');
    await tab.sees('This draft was begun for another space.');
    await select(tab, 'main select', 'Vault');
    await tab.arrivesAt('/questions/ask?space=vault');
    await tab.open(tab.path);
    await tab.click('main [type=checkbox]');
    await tab.fill({ 'Your answer': 'It is on the door.' });
    await tab.press('Post your question');
    await tab.has('main article [data-space=vault]');
    await tab.sees('It is on the door.', '[data-answer]');
  });

  test('access that is lost goes from an open tab, and a draft for that space goes nowhere by itself', async () => {
    const writer = await visit(insider, '/questions/ask?space=vault');
    await writer.fill({ Title: 'Who has the spare key?', Details: 'It is not under the mat.', Tags: 'support,' });
    const reader = await visit(insider, '/spaces/vault');
    await reader.sees(question.title, 'main');
    await site.admin.call('PUT admin/group/members', { group_id: team, remove: [insider.id] });

    await reader.follow(question.title, 'main article');
    await reader.sees('Page not found');
    await eventually(async () => expect(await reader.text()).not.toContain('Vault'));
    await reader.page.goBack();
    await reader.arrivesAt('/spaces/vault');
    await reader.idles();
    expect(await reader.text()).not.toMatch(/Vault|Where are the keys/);

    await writer.open('/questions/ask');
    await writer.sees('You cannot ask in the space that this post was meant for.');
    expect(await writer.valueOf('Title')).toBe('Who has the spare key?');
    await writer.press('Post your question');
    await writer.sees('Choose a space.', 'main [role=alert]');
    expect(writer.requests.filter((url) => url.endsWith('/v1/question'))).toEqual([]);
  });
});

test('a member asks to join a group, and its owner lets them in and adds a pasted list', async () => {
  const [owner, listed] = [await site.addMember(), await site.addMember()];
  const id = await newGroup('Potters', [], { handle: 'potters', joining: 'request' });
  await site.admin.call('PUT admin/group/members', { group_id: id, add_owners: [owner.id] });
  await newSpace('Kiln', { [id]: 'ask' });

  const asker = await visit(outsider, '/');
  await asker.follow('Groups', NAV);
  await asker.follow('Potters');
  await asker.arrivesAt('/groups/potters');
  await asker.press('Ask to join');
  await asker.sees('Withdraw the request');

  const tab = await visit(owner, '/users/notifications/inbox');
  await tab.follow('Potters', 'main');
  await tab.sees('Kiln', '[data-granted]');
  await tab.press(`Approve ${outsider.username}`);
  await tab.sees(outsider.username, '[data-members]');
  await tab.press('Add people');
  await tab.fill({ 'Or paste a list': `${listed.email}, nobody@example.org` });
  await tab.press('Add to the group');
  await tab.sees('1 person was added. 1 entry added nobody, and is left in the box.');
  expect(await tab.valueOf('Or paste a list')).toBe('nobody@example.org');
  await tab.sees(listed.username, '[data-members]');

  await asker.open('/groups/potters');
  await asker.sees('Kiln', NAV);
  await asker.press('Leave');
  await asker.press('Leave', 'dialog');
  await eventually(async () => expect(await asker.text(NAV)).not.toContain('Kiln'));
  await tab.press('Leave');
  await tab.sees('stop being its owner', 'dialog');
});

test('nothing is posted to more readers than its form named, until the writer has seen who they are', async () => {
  const id = await newSpace('Cellar', { [await newGroup('Vintners', [insider])]: 'ask' });
  const question = await ask(site.admin, { space: 'cellar', title: 'Which vintage is the secret one?' });
  const tab = await visit(insider, `/questions/${question.id}`);
  await tab.has('header a[href$="ask?space=cellar"]');
  await tab.press('Share');
  await tab.sees('can read this thread: Vintners.', 'dialog');
  expect(await tab.text('dialog')).not.toContain('secret');
  await tab.hit('Escape');
  await tab.fill({ 'Your answer': 'The one behind the door.' });

  await site.admin.call('PUT question/space', { id: question.id, space: 'general', confirm_widening: true });
  await tab.press('Post your answer');
  await tab.sees('More people can read here than when you began to write');
  await eventually(async () => expect(await tab.count('[data-audience]')).toBe(0));
  expect((await reread(site.admin, question)).answer_count).toBe(0);
  await tab.hit('Escape');
  await tab.press('Post your answer');
  await tab.sees('The one behind the door.', '[data-answer]');

  await site.admin.call('PUT admin/space', { id, slug: 'wine' });
  await tab.open('/questions/ask?space=cellar');
  await tab.arrivesAt('/questions/ask?space=wine');
  await tab.sees('can read the question: Vintners.');
});

test('nor is an edit saved for more readers than its form named', async () => {
  await newSpace('Study', { [await newGroup('Scribes', [insider])]: 'ask' });
  const question = await ask(insider, { space: 'study' });
  const tab = await visit(insider, `/posts/${question.id}/edit`);
  await tab.sees('can read the question: Scribes.');
  await tab.fill({ Details: 'Now with the figures.' });

  await site.admin.call('PUT question/space', { id: question.id, space: 'general', confirm_widening: true });
  await tab.click('main [type=submit]');
  await tab.sees('More people can read here than when you began to write');
  await eventually(async () => expect(await tab.count('[data-audience]')).toBe(0));
  expect((await reread(site.admin, question)).content).toBe(question.content);
  await tab.hit('Escape');
  await tab.click('main [type=submit]');
  await tab.sees('Now with the figures.', 'main article');
});

test('an admin is warned before an asker is shut out or a group is opened, and a stale form revives no grant', async () => {
  const [kept, revoked, added] = [
    await newGroup('Kept', []),
    await newGroup('Revoked', []),
    await newGroup('Added', []),
  ];
  const id = await newSpace('Tower', { [kept]: 'ask', [revoked]: 'ask' });
  const tab = await visit(site.admin, `/admin/spaces/${id}`);
  await tab.press('Add a group');
  await site.admin.call('PUT admin/space', { id, grants: [{ group_id: kept, level: 'ask' }] });
  await select(tab, '[data-grant]:last-child select', 'Added');
  await tab.press('Save');
  await tab.sees('can read this space: Added, Kept.');
  const { readers } = await site.admin.call('GET space', { slug: 'tower' });
  expect(readers.map((group) => group.id)).toEqual([kept, added]);

  await tab.open(`/admin/groups/${kept}`);
  await tab.click('[type=radio][value=open]');
  await tab.press('Save');
  await tab.sees('to read these spaces: Tower.');
  await tab.press('Open the group');
  await tab.idles();

  const question = await ask(outsider);
  await tab.open(`/questions/${question.id}`);
  await tab.press('More actions on the question');
  await tab.choose('Move to another space', 'menuitem');
  await select(tab, 'dialog select', 'Tower');
  await tab.sees('Any member can join Kept.');
  await tab.sees('who asked, cannot read that space.');
  await tab.press('Move');
  await tab.sees('The question is moved.');

  const visitor = await openTab(site);
  await visitor.open(`/questions/${question.id}`);
  await visitor.sees('or it is for people who are logged in');
  await visitor.follow('Log in', 'main');
  await visitor.sees('Password');
});
