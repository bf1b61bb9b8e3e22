import { eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { ask, fixture, newSite, switchPlugin } from '#test/sites';

let site, admin;

beforeAll(async () => (site = await newSite({ plugins: [fixture('login-phrase')] })));

beforeEach(async () => (admin = await (await openTab(site)).becomes(site.admin, '/admin/installed-plugins')));

async function toggle(action, name) {
  await admin.press(`${action} ${name}`);
  await admin.press(action, 'dialog');
}

test('disabling Markdown shows posts as they were typed, with no restart', async () => {
  const { id } = await ask(site.admin, { content: 'Some **bold** text' });
  const reader = await openTab(site);
  const readsAs = (text) =>
    eventually(async () => {
      await reader.open(`/questions/${id}`);
      expect(await reader.text('[data-post-body]')).toBe(text);
    });

  await readsAs('Some bold text');
  await toggle('Disable', 'Markdown');
  await readsAs('Some **bold** text');
  await toggle('Enable', 'Markdown');
  await readsAs('Some bold text');
});

test('password login can be disabled only beside another connector, whose form then stands alone', async () => {
  await toggle('Disable', 'Password login');
  await admin.sees('This is the last way to log in.', 'dialog');
  await admin.page.keyboard.press('Escape');

  const visitor = await openTab(site);
  await visitor.open('/users/login');
  await visitor.sees('Forgot your password?');

  await toggle('Enable', 'Phrase login');
  await admin.sees('Phrase login is enabled.');
  await toggle('Disable', 'Password login');
  await admin.sees('Password login is disabled.');

  await visitor.follow('Sign up', 'header');
  await visitor.sees('This site has no sign-up form.');
  await visitor.follow('Log in', 'header');
  await visitor.fill({ 'Who are you?': 'guest@example.org', Phrase: 'open sesame' });
  expect(await visitor.count('input[type=password]')).toBe(0);
  await visitor.press('Enter');
  await visitor.sees('Ask', 'header');
  await switchPlugin(site, 'login-password', true);
});

test('a login form that cannot be loaded says so, and the others still show', async () => {
  const visitor = await openTab(site);
  visitor.faults.set(/login-password.*remote-entry/, { status: 404 });
  await visitor.open('/users/login');
  await visitor.sees('“Password login” could not be loaded.');
  await visitor.sees('Who are you?');
  visitor.problems = [];
});

test("settings take effect at once, and the server's objections appear under their fields", async () => {
  await admin.followUnder('Site', 'General');
  await admin.fill({ 'Site name': 'Renamed', 'Site address': 'not an address' });
  await admin.press('Save');
  await admin.sees('Must be a web address');
  await admin.fill({ 'Site address': site.url });
  await admin.press('Save');
  await admin.sees('Renamed', 'header');

  await admin.followUnder('People', 'Privileges');
  await admin.choose('Custom', 'radio');
  await admin.fill({ 'Create a tag': '33' });
  await admin.press('Save');
  const member = await site.addMember();
  await eventually(async () =>
    expect((await member.call('GET permission', { action: 'tag.add' }))['tag.add'].no_permission_tip).toContain('33'),
  );

  for (const page of ['Login', 'Write', 'SEO', 'SMTP']) {
    await admin.open(`/admin/${page.toLowerCase()}`);
    await admin.press('Save');
    await admin.sees('Saved.');
  }
});

test('users are added, given a role and suspended', async () => {
  await admin.followUnder('People', 'Users');
  await admin.press('Add users');
  const field = 'One user per line: name, email, password';
  await admin.fill({ [field]: 'Helper, helper@example.org, short' });
  await admin.press('Preview', 'dialog');
  await admin.sees('Line 1: The password must be', 'dialog');
  // With the name and the password swapped, the preview shows the mistake while it is still private.
  await admin.fill({ [field]: 'long enough, helper@example.org, Helper Person' });
  await admin.press('Preview', 'dialog');
  await admin.sees('@long-enough', 'dialog');
  await admin.press('Back to the list', 'dialog');
  await admin.fill({ [field]: 'Helper, helper@example.org, long enough' });
  await admin.press('Preview', 'dialog');
  await admin.sees('@helper', 'dialog');
  await admin.press('Add users', 'dialog');

  await admin.press('Actions for Helper');
  await admin.choose('Change role', 'menuitem');
  await admin.choose('Moderator', 'radio');
  await admin.press('Save');
  await admin.sees('Moderator', 'tbody tr');

  await admin.press('Actions for Helper');
  await admin.choose('Suspend', 'menuitem');
  await admin.press('Suspend', 'dialog');
  await admin.sees('Suspended', 'tbody tr');
});
