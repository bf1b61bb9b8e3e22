import { eventually } from '@askloom/sdk/testing';
import { violationsOn } from '#test/accessibility';
import { openTab } from '#test/browser';
import { decoded, openMailbox } from '#test/mailbox';
import { beginReply, configureAi, sendReply, startModelServer } from '#test/model-server';
import { addMembers, entries } from '#test/moderation';
import { untilIdle } from '#test/restricted-posts';
import { answer, ask, DAY, newSite, OPEN_SITE, switchPlugin, withToken } from '#test/sites';

const ANSWER = '[data-part=answer]';

let site, mailbox, people, question, post;

beforeAll(async () => {
  site = await newSite(OPEN_SITE);
  const [asker, author, expert, owner, reader] = await addMembers(site, 5);
  people = { admin: site.admin, asker, author, expert, owner, reader };
  question = await ask(asker, { title: 'How do I reach the VPN?', tags: ['vpn'] });
  post = await answer(author, question, 'Use the old client.');
  await untilIdle(site);
  mailbox = await openMailbox(site);
  for (const slug of ['experts', 'content-health', 'mcp']) await switchPlugin(site, slug, true);
  // Short, so that logins outlast the move of the clock.
  await site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'content-health', config_fields: { days: 3 } });
});

/** Waits until exactly these people have been told something with this text, in their inbox and by mail. */
const untilTold = (text, names) =>
  eventually(async () => {
    const told = { inbox: [], mail: [] };
    for (const [name, member] of Object.entries(people)) {
      const { e_mail: email } = await member.call('GET user/info');
      for (const { notice } of await entries(member)) if (notice?.message.includes(text)) told.inbox.push(name);
      for (const mail of mailbox.mails)
        if (mail.to === email && decoded(mail.text).plain.includes(text)) told.mail.push(name);
    }
    expect(told).toEqual({ inbox: names, mail: names });
  });

async function chooseInMenu(tab, command) {
  await tab.click(`${ANSWER} [aria-haspopup=menu]`);
  await tab.choose(command, 'menuitem');
}

test('staff name an expert, whom the ask form then promises and whose answers are marked', async () => {
  const { admin, asker, expert } = people;
  const tab = await (await openTab(site)).becomes(admin, '/experts');
  await tab.press('Name experts');
  await tab.fill({ 'Tag or space': 'vp' });
  await tab.choose('vpn Tag', 'option');
  await tab.fill({ 'Members and groups': 'nobody-at-all' });
  await tab.press('Save');
  await tab.sees('“nobody-at-all”', 'dialog [role=alert]');
  await tab.fill({ 'Members and groups': `@${expert.username}` });
  await tab.hit('Enter');
  await tab.has(`dialog [aria-label="Remove ${expert.username}"]`);
  await tab.press('Save');
  await tab.sees(expert.username, 'main table');

  const asking = await (await openTab(site)).becomes(asker, '/questions/ask?tags=vpn');
  await asking.sees(`These experts will be told: ${expert.username}`);
  const other = await ask(asker, { tags: ['vpn'] });
  await untilTold('There is a new question', ['expert']);
  await answer(expert, other);
  await asking.open(`/questions/${other.id}`);
  await asking.sees('Expert', `${ANSWER} [data-role]`);
});

test('an answer goes from verified, through due, to obsolete, and the right people hear of each step', async () => {
  const { expert, owner, reader } = people;
  const address = `/questions/${question.id}`;
  const tab = await (await openTab(site)).becomes(expert, address);
  await chooseInMenu(tab, 'Verify');
  await tab.press('Verify', 'dialog');
  await tab.sees(String(new Date().getUTCFullYear()), `${ANSWER} [data-field=verified]`);
  await chooseInMenu(tab, 'Reassign…');
  await tab.has('dialog [role=combobox]:focus');
  await tab.fill({ 'New owner': `${owner.username},` });
  await tab.has(`dialog [aria-label="Remove ${owner.username}"]`);
  await tab.press('Save');
  await tab.sees(`Owned by ${owner.username}`, ANSWER);
  await untilTold('made you the owner', ['owner']);

  await tab.stopsPolling();
  await site.restart({ clockOffsetMs: 3 * DAY });
  await untilTold('its verification has expired', ['expert', 'owner']);
  const reading = await (await openTab(site)).becomes(reader, address);
  await reading.sees('Due for review', ANSWER);
  expect(await reading.count('[data-field=verified]')).toBe(0);
  await chooseInMenu(reading, 'This is outdated…');
  await reading.fill({ 'What has changed?': 'The <old> client is gone' });
  await reading.press('Send');
  await untilTold('outdated: The <old> client is gone', ['expert', 'owner']);

  const owning = await (await openTab(site)).becomes(owner, '/users/notifications/inbox');
  await owning.sees('its verification has expired');
  await owning.follow('Upkeep');
  await owning.sees('The <old> client is gone', 'main article');
  await owning.press('Mark obsolete…');
  await owning.fill({ 'What should readers know?': 'Use the <new> portal.' });
  await owning.press('Mark obsolete', 'dialog');
  await owning.sees('Nothing is due');
  await untilTold('obsolete: Use the <new> portal.', ['author', 'reader']);

  const warnings = ['Obsolete: Use the <new> portal.'];
  const [firstHtml] = (await (await fetch(site.url + address)).text()).split('id="boot"');
  expect(firstHtml).toMatch(/Obsolete: Use the &lt;new&gt; portal\..*Use the old client/s);
  expect((await site.visitor.call('GET answer/info', { id: post.id })).info.warnings).toEqual(warnings);
  const script = await withToken(reader, 'read');
  const useTool = async (name, input) => {
    const request = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } };
    const headers = { Accept: 'application/json, text/event-stream' };
    const reply = await script.fetchRoute('mcp', 'POST rpc', request, { headers });
    return JSON.parse((await reply.json()).result.content[0].text);
  };
  expect((await useTool('read_thread', { question_id: question.id })).answers).toMatchObject([{ warnings }]);
  expect((await useTool('search', { query: 'client is:answer' })).results).toMatchObject([{ warnings }]);
});

test('a member has the answers summarised, stops it, follows a source and asks the community', async () => {
  const SUMMARY = 'section[aria-label=Summary]';
  const server = await startModelServer();
  await switchPlugin(site, 'ai', true);
  await configureAi(site, { ...server.settings, embedding_model: '' });
  const tab = await (await openTab(site)).becomes(people.reader, '/search?q=old+client+[vpn]');
  await tab.sees('Summarise answers');
  expect(server.requests).toEqual([]);

  server.onChat = (_, response) => beginReply(response, 'Use the ![picture](/picture.png) portal');
  await tab.press('Summarise answers');
  await tab.sees('Use the portal', SUMMARY);
  expect(await tab.count(`${SUMMARY} img`)).toBe(0);
  await tab.press('Stop');
  await eventually(() => expect(server.requests).toMatchObject([{ isOpen: false }]));

  server.onChat = (_, response) => sendReply(response, 'Use the **portal** [1].');
  await tab.press('Try again');
  await tab.sees('Obsolete: Use the <new> portal.', SUMMARY);
  await tab.sees('Written by a language model (test-chat)', SUMMARY);
  expect(await violationsOn(tab)).toEqual([]);
  await tab.follow('[1]');
  await tab.sees(question.title, 'h1');
  await tab.page.goBack();
  await tab.follow('Ask the community');
  await eventually(async () => expect(await tab.valueOf('Title')).toBe('old client'));
  expect(server.requests).toHaveLength(2);
});
