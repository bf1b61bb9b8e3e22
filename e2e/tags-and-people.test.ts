import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { answer, ask, comment, newSite, OPEN_SITE, untilFound } from '#test/sites';

let site, member, question;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  member = await site.addMember();
  question = await ask(member, { title: 'Centering clay on the wheel', tags: ['throwing'] });
});

const visit = async (person, path) => (await openTab(site)).becomes(person, path);

test('staff create, edit, delete and recover a tag, even one that is called create', async () => {
  const outsider = await visit(member, '/tags/create');
  await outsider.sees("You don't have permission");

  const tab = await visit(site.admin, '/tags');
  await tab.follow('Create a tag');
  await tab.fill({ 'Display name': 'Create', 'URL slug': 'support', Description: 'Making *things*.' });
  await tab.press('Create the tag');
  await tab.sees('There is already a tag “support”.');
  await tab.fill({ 'URL slug': 'create' });
  await tab.press('Create the tag');
  await tab.follow('0 questions');
  await tab.sees('Making things. About this tag');

  await tab.follow('About this tag');
  await tab.follow('Edit');
  await tab.fill({ 'URL slug': 'Making Things' });
  await tab.press('Save the edit');
  await tab.arrivesAt('/tags/making-things/info');
  for (const [name, outcome] of [
    ['Delete', 'This tag has been deleted.'],
    ['Undelete', 'Brought back.'],
  ]) {
    await tab.press(name);
    await tab.press(name, 'dialog');
    await tab.sees(outcome);
  }
  await tab.follow('Timeline');
  await eventually(async () => expect(await tab.count('[data-event]')).toBe(4));
});

test('a synonym’s page leads to its main tag, and a merge moves the questions', async () => {
  await ask(member, { title: 'Pulling up walls', tags: ['wheel-work'] });
  const tab = await visit(site.admin, '/tags/throwing/info');
  await tab.press('Edit the synonyms');
  await tab.fill({ Synonyms: 'turning,' });
  await tab.press('Save');
  await tab.follow('turning', 'aside');
  await tab.arrivesAt('/tags/throwing');

  await tab.open('/tags/wheel-work/info');
  await tab.press('Merge');
  await tab.fill({ 'Merge into': 'throwing,' });
  await tab.press('Merge', 'dialog');
  await tab.arrivesAt('/tags/throwing/info');
  await tab.follow('2 questions');
  await tab.sees('Pulling up walls');
});

test('tags that are followed from the sidebar fill the recommended list', async () => {
  const tab = await visit(await site.addMember(), '/questions?order=recommend');
  await tab.press('Choose tags');
  await tab.fill({ Tags: 'thr' });
  await tab.choose('throwing', 'option');
  await tab.press('Save');
  await tab.sees('Centering clay', 'main article:last-of-type');
  await tab.sees('Tags you follow\nthrowing', 'aside');
});

test('the search box suggests as one types, and the keyboard picks', async () => {
  await untilFound(member, 'centering', question);
  const tab = await openTab(site);
  await tab.open('/');
  await tab.fill({ Search: 'clay on the whe' });
  await tab.sees('Centering clay on the wheel', '[role=listbox]');
  await tab.hit('ArrowDown');
  await tab.hit('Enter');
  await tab.sees('Centering clay on the wheel', 'h1');
});

test('the list of users leads to a profile, whose eight tabs show what the member has done', async () => {
  const theirs = await ask(site.admin, { title: 'Trimming feet' });
  const posted = await answer(member, theirs);
  await comment(member, theirs, 'How dry is it?');
  await member.call('POST vote/up', { object_id: theirs.id });
  await member.call('POST collection/switch', { object_id: theirs.id, bookmark: true });
  await site.admin.call('POST vote/up', { object_id: posted.id });

  const tab = await visit(member, '/users');
  await tab.sees(`${member.username}\n\n+10 reputation`);
  await tab.fill({ 'Filter by name': 'ember1' });
  await tab.sees('11 reputation');
  await tab.follow(member.username, 'main');
  await tab.sees('Your privileges');
  for (const [name, text] of Object.entries({
    Answers: '1 answer\nNewest',
    Questions: 'Centering clay',
    Bookmarks: '1 bookmark',
    Comments: 'How dry is it?',
    Reputation: '+10 Voted up',
    Votes: 'Voted up\nQuestion',
    Badges: 'Voted a post up for the first time.',
    Overview: 'Top answers\nTrimming feet',
  })) {
    await tab.follow(name, 'main');
    await tab.sees(text, 'main');
  }
});

test('a visitor gets a profile from the server, without its private tabs', async () => {
  const tab = await openTab(site);
  await tab.open(`/users/${member.username}/questions`);
  expect(tab.requests.filter((url) => url.includes('/answer/api/'))).toEqual([]);
  expect(await tab.text('main')).toMatch(/Questions\nComments\nReputation\nBadges.*Centering clay/s);
  await tab.open(`/users/${member.username}/bookmarks`);
  await tab.arrivesAt('/users/login');
  for (const path of [
    '/users/nobody',
    `/users/${member.username}/nothing`,
    `/users/${member.username}/answers?page=9`,
  ]) {
    expect([path, (await tab.open(path)).status()]).toEqual([path, 404]);
  }
});
