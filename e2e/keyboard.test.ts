import { ADMIN, eventually } from '@askloom/sdk/testing';
import { openTab } from '#test/browser';
import { newSite, OPEN_SITE } from '#test/sites';

/** Presses Tab until the focus is on the control with this name. */
async function tabTo({ page }, name) {
  const focused = () =>
    page.evaluate(() => {
      const { activeElement: it } = document;
      return it === document.body ? '' : (it.labels?.[0]?.textContent ?? it.ariaLabel ?? it.textContent).trim();
    });
  await eventually(async () => {
    for (let presses = 0; presses < 80 && (await focused()) !== name; presses += 1) await page.keyboard.press('Tab');
    expect(await focused()).toBe(name);
  });
}

test('a member logs in, asks and answers by keyboard alone', async () => {
  const site = await newSite(OPEN_SITE);
  const member = await site.addMember();
  const tab = await openTab(site);
  const enter = async (name, text) => {
    await tabTo(tab, name);
    await tab.page.keyboard.type(text);
  };

  await tab.open('/users/login');
  await enter('Email', member.email);
  await enter('Password', `${ADMIN.password}\n`);
  await tab.arrivesAt('/');
  await enter('Ask', '\n');
  await enter('Title', 'Without a mouse');
  await enter('Details', 'Does it work?');
  await enter('Tags', 'support\n');
  await enter('Post your question', '\n');
  await tab.sees('Does it work?', 'main article');

  await tab.open('/questions/10010000000000002');
  await enter('Your answer', 'It does, all the way.');
  await enter('Post your answer', '\n');
  await tab.sees('2 answers', 'main');
});
