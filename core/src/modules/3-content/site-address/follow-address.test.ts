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
