import { Client, eventually } from '@askloom/sdk/testing';
import sharp from 'sharp';
import { ask, editOf, newSite, reread, runSql } from '#test/sites';

const FOREIGN = 'https://other.example.org/uploads/post/0123456789abcdef01234567.png';

let site;
let admin;
let question;
let image;

beforeAll(async () => {
  site = await newSite();
  admin = site.admin;
  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();
  const upload = async (source) => (await admin.upload('POST file', png, { source }, 'a.png')).data;
  image = await upload('post');
  question = await ask(admin, {
    content: `![a](${image}) ![b](${FOREIGN}) [c](${site.url}/tags/support) [d](/users/admin)`,
  });
  await admin.call('PUT user/info', { avatar: { type: 'custom', custom: await upload('avatar') } });
  await admin.call('PUT admin/siteinfo/branding', { logo: await upload('branding') });
});

async function moveTo(siteUrl) {
  await admin.call('PUT admin/siteinfo/general', { site_url: siteUrl });
  admin = new Client(site.url + new URL(siteUrl).pathname.replace(/\/$/, ''), admin.token);
}

test.each([
  ['https://qa.example.org:8443', ''],
  ['https://example.org/help', '/help'],
  ['https://example.org', ''],
])('uploads and links follow the site to %s, and another site’s stay', async (siteUrl, basePath) => {
  await moveTo(siteUrl);
  const moved = image.replace(site.url, siteUrl);
  const content = `![a](${moved}) ![b](${FOREIGN}) [c](${siteUrl}/tags/support) [d](${basePath}/users/admin)`;

  const stored = await reread(admin, question);
  expect(stored).toMatchObject({ content, html: expect.stringContaining(`src="${moved}"`) });
  expect(stored.user_info.avatar).toContain(`${siteUrl}/uploads/avatar/`);
  expect((await admin.call('GET siteinfo')).branding.logo).toContain(`${siteUrl}/uploads/branding/`);
  expect(await admin.call('GET revisions', { object_id: question.id })).toMatchObject([{ content: { content } }]);
});

const codeAt = (url) =>
  [
    '```html\n<a href="/users/42">Me</a>\n<img src="/uploads/logo.png">\n```',
    `\`curl ${url}/users/1\` <code>${image}</code>`,
    `    [a](/tags) ${image}`,
    `- \`\`\`\n  ${url}/tags\n  \`\`\``,
  ].join('\n\n');

const linksAt = (url, basePath) =>
  `${url}/ ${url}, <${url}/questions> ${url}/search?q=x ${url}/badges#a [a](/tags) [b](/tos "T") [c](/) <a href='/users'>d</a> [e][r]\n\n[r]: /tags/support`.replace(
    /(?<=\(|='|: )\//g,
    `${basePath}/`,
  );

const OTHERS =
  'https://example.org/wiki https://example.org.uk/tags https://example.org:81/ [a](//cdn.example/) [b](/search.php) /tags';

test('every kind of link to the site follows it, while code and other programs’ pages stay', async () => {
  const code = codeAt('https://example.org');
  const textAt = (url, basePath) => `${code}\n\n${OTHERS}\n\n${linksAt(url, basePath)}`;
  const posted = await ask(admin, { content: textAt('https://example.org', '') });
  const codeIn = ({ html }) => html.match(/<code[^]*?<\/code>/g);

  for (const basePath of ['/questions', '/help', '']) {
    await moveTo(`https://example.org${basePath}`);
    const content = textAt(`https://example.org${basePath}`, basePath);
    const stored = await reread(admin, posted);
    // Under `/questions`, the old address of the list is the new one of the home page, which shows the same.
    const same = (text) => text.replace(/<https:\S+>/, '');
    expect(same(stored.content)).toBe(same(content));
    expect(codeIn(stored)).toEqual(codeIn(posted));
    expect(stored.html).toContain(`href="${basePath}/tags/support"`);
    expect(stored.description).toContain(
      '<a href="/users/42">Me</a> <img src="/uploads/logo.png"> curl https://example.org/users/1',
    );
    expect((await admin.call('GET revisions', { object_id: posted.id }))[0].content.content).toBe(stored.content);
  }
});

test('a job that runs again moves no link twice', async () => {
  await moveTo('https://example.org/tags');
  const posted = await ask(admin, { content: linksAt('https://example.org/tags', '/tags') });
  await runSql(
    site,
    `INSERT INTO jobs (queue, payload, run_at, claimed_until) VALUES ('follow-address', '{"from":"https://example.org"}', 0, 0)`,
  );
  await eventually(async () =>
    expect(await runSql(site, "SELECT id FROM jobs WHERE queue LIKE 'follow-%'")).toEqual([]),
  );
  expect((await reread(admin, posted)).content).toBe(posted.content);
  await moveTo('https://example.org');
});

test('a draft from before the move is saved with the new address', async () => {
  await admin.call('PUT question', editOf(question, { content: `Late: ![a](${image})` }));
  expect((await reread(admin, question)).content).toBe(`Late: ![a](${image.replace(site.url, 'https://example.org')})`);
});

test('more texts than one step takes follow in the background', async () => {
  await runSql(
    site,
    `INSERT INTO posts (type, rendered_with, excerpt, html, markdown)
      WITH RECURSIVE counted (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < 2500)
      SELECT 'bio', (SELECT max(rendered_with) FROM posts), '', '', CASE WHEN n > 2300 OR n < 9 THEN '${image}' ELSE '' END FROM counted`,
  );
  await moveTo('https://last.example.org');
  await eventually(async () =>
    expect(
      await runSql(site, "SELECT id FROM posts WHERE markdown LIKE '%https://last.example.org/uploads/%'"),
    ).toHaveLength(209),
  );
});
