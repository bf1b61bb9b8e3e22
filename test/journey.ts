import { ADMIN, eventually } from '@askloom/sdk/testing';
import { violationsOn } from './accessibility';
import { newSite } from './sites';

const TITLE = 'Why does my kiln crack porcelain?';

async function installThroughWizard(tab, site) {
  const reaches = async (step) => {
    await tab.sees(`Step ${step} of 5`);
    expect(await violationsOn(tab)).toEqual([]);
  };
  await tab.open('/');
  await reaches(1);
  await tab.press('Next');

  await reaches(2);
  const { db_type: type, db_host: host, db_name: name, db_username: user, db_password: password } = site.database.input;
  if (type === 'postgres') {
    await tab.choose('PostgreSQL', 'radio');
    await tab.fill({ 'Host and port': host, 'Database name': 'no_such_database', Username: user, Password: password });
    await tab.press('Next');
    await tab.sees('Database connection failed');
    await tab.fill({ 'Database name': name });
  }
  await tab.press('Next');

  await reaches(3);
  await tab.press('Write the file');

  await reaches(4);
  expect(await tab.valueOf('Site address')).toBe(site.url);
  await tab.fill({
    'Site name': 'Potters',
    'Contact email': ADMIN.email,
    Name: 'owner',
    Email: ADMIN.email,
    Password: 'short',
  });
  await tab.press('Install');
  await tab.sees('Must be at least 8 characters.');
  await tab.fill({ Password: ADMIN.password });
  await tab.press('Install');

  await reaches(5);
  await tab.press('Open the site');
  await tab.sees('What are tags for?');
}

async function copyActivationLink(admin, name) {
  await admin.open('/admin');
  await admin.follow('See who');
  await admin.press(`Actions for ${name}`);
  await admin.choose('Activation link', 'menuitem');
  await admin.press('Show a new link');
  return admin.valueOf('Activation link');
}

/** From an empty folder to an accepted answer that survives a restart. */
export async function mainJourney(openTab, basePath = '') {
  const site = await newSite({ install: false, basePath });
  const owner = await openTab(site);
  await installThroughWizard(owner, site);
  await owner.open('/users/login');
  await owner.submitLogin(ADMIN.email);
  await owner.arrivesAt(expect.stringMatching(/^\/?$/));

  const potter = await openTab(site);
  await potter.open('/');
  await potter.follow('Sign up');
  await potter.fill({
    Name: 'New Potter',
    Email: 'potter@example.org',
    Password: ADMIN.password,
    'Password again': ADMIN.password,
  });
  await potter.press('Sign up', 'main');
  await potter.sees('an admin must activate your account');

  const link = await copyActivationLink(owner, 'New Potter');
  expect(link).toContain(`${site.url}/users/account-activation?code=`);
  await potter.open(link);
  await potter.sees('Your account is active');

  await potter.follow('Ask');
  await potter.fill({ Title: TITLE, Details: 'It happens at **cone 10**, every time.', Tags: 'support' });
  await potter.press('Post your question');
  await potter.sees(TITLE, 'h1');
  await potter.sees('cone 10', 'main strong');
  const questionPath = potter.path;
  expect(questionPath).toMatch(/^\/questions\/1001\d{13}\/why-does-my-kiln-crack-porcelain$/);

  await owner.open('/');
  await owner.follow(TITLE);
  await owner.press('Vote up');
  await owner.fill({ 'Your answer': 'Cool it slowly through the quartz inversion.' });
  await owner.press('Post your answer');
  await owner.sees('quartz inversion', '[data-answer]');

  await potter.open(questionPath);
  await potter.press('Accept');
  await potter.sees('Accepted', '[data-answer]');
  await potter.sees('13', 'header');

  const expectEverything = async (tab) => {
    await eventually(async () => {
      await tab.fill({ Search: 'inversions' });
      await tab.page.keyboard.press('Enter');
      expect(await tab.text('main')).toContain('1 result for');
    });
    await tab.follow(`Answer ${TITLE}`);
    await tab.sees('quartz inversion', '[data-accepted=true]');
    await tab.sees('1', 'article output');
    const strayLinks = await tab.page.$$eval(
      'a[href]',
      (links, url) => links.map((a) => a.href).filter((href) => !href.startsWith(url)),
      site.url,
    );
    expect(strayLinks).toEqual([]);
  };
  await expectEverything(potter);

  await site.restart();
  await owner.open('/');
  await owner.sees('16', 'header');
  await expectEverything(owner);
}
