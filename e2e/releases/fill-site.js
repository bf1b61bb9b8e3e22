// What a release's backup holds: a little of everything, stored through that release's own calls and commands.
const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const sharp = require('sharp');
const { SMTPServer } = require('smtp-server');

const SITE_URL = 'https://qa.example.org';

const tagged = (...slugs) => slugs.map((slug) => ({ slug_name: slug }));

function writeFolder({ dataDir }, name, files) {
  const dir = path.join(dataDir, name);
  fs.mkdirSync(dir);
  for (const [file, content] of Object.entries(files)) fs.writeFileSync(path.join(dir, file), content);
  return dir;
}

async function upload(member, source, bytes, filename) {
  const { code, msg, data } = await member.upload('POST file', bytes, { source }, filename);
  assert.equal(code, 200, msg);
  return data;
}

const picture = () =>
  sharp({ create: { width: 4, height: 4, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();

async function addThread({ site: { admin }, asker, helper }) {
  const image = await upload(asker, 'post', await picture(), 'kiln.png');
  const question = await asker.call('POST question', {
    title: 'Why does my kiln tick? 窑 🔥',
    content: `It ticks as it cools.\n\n![The kiln](${image})`,
    tags: tagged('pottery'),
  });
  const onQuestion = { object_id: question.id };
  const { info: answer } = await helper.call('POST answer', { question_id: question.id, content: 'The relay clicks.' });
  await helper.call('PUT answer', { id: answer.id, content: 'The **bricks** shrink.', edit_summary: 'A better guess' });
  await asker.call('POST answer/acceptance', { question_id: question.id, answer_id: answer.id });
  await admin.call('POST vote/up', onQuestion);
  await asker.call('POST vote/up', { object_id: answer.id });
  await helper.call('POST comment', { ...onQuestion, original_text: 'How old is it?' });

  const onAnswer = { object_id: answer.id };
  const { comment_id: thanks } = await asker.call('POST comment', { ...onAnswer, original_text: 'Thank you!' });
  await helper.call('POST comment', { ...onAnswer, original_text: 'You are welcome.', reply_comment_id: thanks });
  await helper.call('POST vote/up', { object_id: thanks });
  await asker.call('PUT meta/reaction', { ...onAnswer, emoji: 'heart', reaction: 'activate' });
  await helper.call('POST collection/switch', { ...onQuestion, bookmark: true });
  await helper.call('POST follow', onQuestion);
  await asker.call('PUT question/invite', { id: question.id, invite_user: [admin.username] });
  return question;
}

async function addModeration({ site, asker, helper, newcomer }, earlier) {
  const { admin } = site;
  const ask = (member, title, content = 'Asked for the record.') =>
    member.call('POST question', { title, content, tags: tagged('glaze') });

  await admin.call('PUT admin/siteinfo/write', { authorized_attachment_extensions: ['txt'] });
  const recipe = await upload(helper, 'post_attachment', Buffer.from('Feldspar 40'), 'recipe.txt');
  const linking = await ask(
    helper,
    'Why does my glaze crawl?',
    `See [the recipe](${recipe}) and ${SITE_URL}/questions/${earlier.id}.`,
  );
  await admin.call('POST vote/down', { object_id: linking.id });
  await admin.call('PUT question/operation', { id: linking.id, operation: 'pin' });
  await asker.call('POST report', { object_id: linking.id, report_type: 57 });
  await asker.call('POST report/user', { user_id: newcomer.id, report_type: 57 });

  const reasons = await admin.call('GET reasons', { object_type: 'question', action: 'close' });
  const closing = { close_type: reasons.at(-1).reason_type, close_msg: 'A matter of taste.' };
  await admin.call('PUT question/status', { id: (await ask(asker, 'Which colour is best?')).id, ...closing });
  await admin.call('DELETE question', { id: (await ask(newcomer, 'A question that was deleted')).id });

  const { tag_id: glaze } = await admin.call('GET tag', { name: 'glaze' });
  await admin.call('PUT tag', { tag_id: glaze, slug_name: 'glaze', original_text: 'The glassy coat.' });
  await admin.call('PUT tag/synonym', { tag_id: glaze, synonym_tag_list: tagged('glazing') });
  await asker.call('PUT follow/tags', { slug_name_list: ['glaze'] });

  const rules = { plugin_slug_name: 'reviewer-rules' };
  await admin.call('PUT admin/plugin/config', { ...rules, config_fields: { first_posts: 0, hold_words: 'bargain' } });
  await admin.call('PUT admin/plugin/status', { ...rules, enabled: true });
  await ask(newcomer, 'A bargain that waits for review');
  await admin.call('PUT admin/plugin/status', { ...rules, enabled: false });
}

async function addAccounts({ site, sdk, asker }) {
  const { admin } = site;
  const avatar = { type: 'custom', custom: await upload(asker, 'avatar', await picture(), 'me.png') };
  await asker.call('PUT user/info', { bio: 'I make *bowls*.', location: '景德镇', avatar });
  await asker.call('PUT user/notification/config', { all_new_question: { enable: true } });
  await asker.call('POST user/tokens', { name: 'A script', scope: 'read' });

  await site.addMember('moderator');
  await admin.call('PUT admin/user/status', { user_id: (await site.addMember()).id, status: 'suspended' });
  const unverified = { name: 'unverified', e_mail: 'unverified@example.org', pass: sdk.ADMIN.password };
  await site.visitor.call('POST user/register/email', unverified);
  const batch = await admin.call('POST admin/users/batch', {
    users: `batched, batched@example.org, ${unverified.pass}`,
  });
  await sdk.eventually(async () => assert.equal((await admin.call('GET admin/users/batch', batch)).status, 'done'));
}

/** A connector that believes the callback's query. It is left disabled. */
async function addOutsideLogins({ site, sdk }) {
  const manifest = { slug_name: 'guild-login', name: 'Guild', description: '', version: '1.0.0' };
  const dir = writeFolder(site, 'connector', {
    'plugin.json': JSON.stringify({
      ...manifest,
      sdk: `^${sdk.SDK_VERSION}`,
      type: 'connector',
      login_method: 'redirect',
    }),
    'server.cjs': `exports.default = { connector: {
      providers: () => [{ name: 'guild', label: 'Guild' }],
      begin: ({ callbackUrl, state }) => ({ url: callbackUrl + '?state=' + state }),
      finish: ({ query }) => JSON.parse(query.who),
    } };`,
  });
  await site.addPlugin(await sdk.archiveOf(dir));

  const known = { externalId: 'g-1', displayName: 'Guild member', email: 'guild@example.org', emailVerified: true };
  // One logs in, one has yet to give an address, and one never comes back.
  for (const who of [known, { externalId: 'g-2' }, undefined]) {
    // Without `moved`, the site would first send the browser to SITE_URL.
    const { headers } = await fetch(`${site.url}/answer/api/v1/connector/login/guild?moved`, { redirect: 'manual' });
    if (!who) continue;
    const back = `${headers.get('location').replace(SITE_URL, site.url)}&who=${encodeURIComponent(JSON.stringify(who))}`;
    await fetch(back, { headers: { cookie: headers.get('set-cookie').split(';')[0] }, redirect: 'manual' });
  }
  await site.admin.call('PUT admin/plugin/status', { plugin_slug_name: manifest.slug_name, enabled: false });
}

async function addGuestbook({ site, guestbook, asker, helper }) {
  await site.addPlugin(guestbook, { greeting: 'Welcome, potters' });
  await helper.call('PUT user/plugin/config', {
    plugin_slug_name: 'example-route',
    config_fields: { anonymous: true },
  });
  await asker.attemptRoute('example-route', 'PUT entry', { text: 'Signed before the backup' });
  await helper.attemptRoute('example-route', 'PUT entry', { text: 'Signed without a name' });
}

async function addImport({ site }) {
  const row = `Id="1" PostTypeId="1" CreationDate="2018-02-06T20:19:50.957" Score="3" ContentLicense="CC BY-SA 4.0"
    Title="How is porcelain wedged?" Body="&lt;p&gt;An imported question.&lt;/p&gt;" Tags="|clay|"`;
  const dir = writeFolder(site, 'dump', { 'Posts.xml': `<posts><row ${row} /></posts>` });
  const { code, stderr } = await site.run('import', 'stack-exchange', dir, '--source-url', 'https://old.example.org');
  assert.equal(code, 0, stderr);
}

/** A failed login that is counted, and a captcha that nobody solved. */
async function addLimits({ site, env }) {
  env.RATE_LIMITS = 'on';
  await site.restart();
  const captcha = (enabled) =>
    site.admin.call('PUT admin/plugin/status', { plugin_slug_name: 'captcha-image', enabled });
  await captcha(true);
  await site.visitor.attempt('POST user/login/email', { e_mail: 'nobody@example.org', pass: 'a wrong one' });
  await site.visitor.call('GET user/action/record', { action: 'email' });
  await captcha(false);
}

/** Runs the work with a mail server, and waits for the mail about a post. The backup names no server. */
async function withMail({ site, sdk }, work) {
  const mails = [];
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onData: (stream, _session, done) => stream.toArray().then((parts) => done(null, void mails.push(parts.join('')))),
  });
  const port = await sdk.freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const sendThrough = (host) =>
    site.admin.call('PUT admin/setting/smtp', { smtp_host: host, smtp_port: port, smtp_authentication: false });
  try {
    await sendThrough('127.0.0.1');
    await work();
    await sdk.eventually(() => assert.ok(mails.some((mail) => mail.includes('unsubscribe'))));
    await sendThrough('');
  } finally {
    server.close();
  }
}

/** `env` is the site's environment, and `guestbook` the archive of example-route. */
async function fillSite({ site, sdk, env, guestbook }) {
  const [asker, helper, newcomer] = [await site.addMember(), await site.addMember(), await site.addMember()];
  const scene = { site, sdk, env, guestbook, asker, helper, newcomer };
  await site.admin.call('PUT admin/siteinfo/legal', { terms_of_service_original_text: 'Be kind.' });
  await withMail(scene, async () => {
    await addModeration(scene, await addThread(scene));
    await addAccounts(scene);
  });
  for (const add of [addOutsideLogins, addGuestbook, addImport, addLimits]) await add(scene);
}

module.exports = { fillSite, SITE_URL };
