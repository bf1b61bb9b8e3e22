import { openTab } from '#test/browser';
import { newSite, runSql } from '#test/sites';

test('an admin gives addresses from a list, merges a double, and adds someone who has an account', async () => {
  const site = await newSite();
  const users = ['Ann Lee', 'Sam Twin', 'Sam Twin', 'Bob Ray', 'Cy Later'].map(
    (name, at) => `${name},${at}@old.example,password`,
  );
  await site.admin.call('POST admin/users', { users: users.join('\n') });
  await runSql(site, "UPDATE users SET email = NULL, email_key = NULL, password_hash = NULL WHERE role = 'user'");
  const member = await site.addMember();
  const addressOf = async (query) => (await site.admin.call('GET admin/users/page', { query })).list[0].e_mail;
  const tab = await (await openTab(site)).becomes(site.admin, '/admin/users?status=no_address');
  const pick = async (index) =>
    tab.page.select(
      'dialog select',
      await tab.page.$eval('dialog select', (select, at) => select.options[at].value, index),
    );

  await tab.press('Give email addresses');
  await tab.fill({
    'One member per line: a name or username, and an email address': `Ann Lee, ann@example.org\nSam Twin, sam@example.org\nBob Ray, ${member.email}`,
  });
  await tab.press('Preview');
  await tab.press('Merge @bob-ray…');
  await tab.fill({ 'Type bob-ray to confirm': 'bob-ray' });
  await tab.press('Merge');
  await tab.sees('Already in use');
  await pick(2);
  await tab.press('Give 2 addresses');
  await tab.sees('2 members have an address now.');
  expect([await addressOf('ann-lee'), await addressOf('sam-twin-2')]).toEqual(['ann@example.org', 'sam@example.org']);

  await tab.open('/users/bob-ray');
  await tab.arrivesAt(`/users/${member.username}`);

  await tab.open('/admin/users');
  await tab.press('Add users');
  await tab.fill({ 'One user per line: name, email, password': 'Cy Later, cy@example.org, password' });
  await tab.press('Preview');
  await tab.has('dialog select');
  await pick(2);
  await tab.press('Add users', 'dialog');
  await tab.sees('The users were added.');
  expect(
    await site.visitor.call('POST user/login/email', { e_mail: 'cy@example.org', pass: 'password' }),
  ).toMatchObject({
    username: 'cy-later',
  });
});
