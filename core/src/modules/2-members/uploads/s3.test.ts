// SQLite only: the rows of an upload are the same wherever its file is kept.
import { randomBytes } from 'node:crypto';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { UPLOAD_LIMITS } from '@askloom/sdk/contract';
import { PIXEL } from '#test/answer-rows';
import { newSite, switchPlugin, testWith } from '#test/sites';

const server = process.env.TEST_S3_URL && new URL(process.env.TEST_S3_URL);

testWith(server)('storage-s3 keeps uploads in a real bucket, and the site still decides who gets them', async () => {
  const site = await newSite();
  const upload = () => site.admin.upload('POST file', PIXEL, { source: 'post' }, 'a.png');
  const local = (await upload()).data;
  const configure = (config_fields) =>
    site.admin.call('PUT admin/plugin/config', { plugin_slug_name: 'storage-s3', config_fields });
  await configure({
    bucket_url: `${server.origin}${server.pathname}/${site.port}/`,
    access_key: server.username,
    secret_key: 'wrong',
  });
  await switchPlugin(site, 'storage-s3', true);
  expect((await upload()).code).toBe(503);
  expect(await site.admin.attemptRoute('storage-s3', 'POST test')).toMatchObject({
    code: 400,
    msg: 'The bucket answered 403 SignatureDoesNotMatch',
  });

  await configure({ secret_key: server.password });
  expect((await site.admin.attemptRoute('storage-s3', 'POST test')).data.message).toContain('read back');
  const remote = (await upload()).data;
  expect(readdirSync(`${site.dataDir}/uploads/post`)).toEqual([path.basename(local)]);
  const [kept, fetched, thumbnail] = await Promise.all([local, remote, `${remote}?s=8`].map((url) => fetch(url)));
  expect([fetched.headers.get('content-type'), thumbnail.status]).toEqual(['image/png', 200]);
  expect(await fetched.arrayBuffer()).toEqual(await kept.arrayBuffer());

  await site.admin.call('PUT admin/siteinfo/write', { authorized_attachment_extensions: ['bin'] });
  const largest = randomBytes(UPLOAD_LIMITS.attachmentBytes - 1);
  const attachment = await fetch(
    (await site.admin.upload('POST file', largest, { source: 'post_attachment' }, 'big.bin')).data,
  );
  expect([
    attachment.headers.get('content-disposition'),
    largest.equals(Buffer.from(await attachment.arrayBuffer())),
  ]).toEqual(['attachment; filename=big.bin', true]);
  expect((await site.run('check')).code).toBe(0);

  await site.admin.call('PUT admin/siteinfo/login', { login_required: true });
  expect((await fetch(remote, { redirect: 'manual' })).status).toBe(302);
});
