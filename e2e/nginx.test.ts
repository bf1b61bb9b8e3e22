// Runs docs/deploy/nginx.conf as it is, but for its ports, its log and its certificate.
import { UPLOAD_LIMITS } from '@askloom/sdk/contract';
import { eventually, freePort } from '@askloom/sdk/testing';
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:https';
import { createGunzip } from 'node:zlib';
import { archive } from '#test/archives';
import { newFolder } from '#test/dumps';
import { inRepository } from '#test/locales';
import { newSite, testWith } from '#test/sites';

const nginx = process.env.TEST_NGINX;

/** Its stream fails after the first chunk, once it is told to. The type is one that nginx compresses. */
const STREAMER = archive('streamer', {
  sdk: '^0.2.0',
  routes: { 'GET lines': { access: 'public' }, 'GET fail': { access: 'public' } },
  server: `{ routes: {
    'GET lines': () => ({ $askloom: 'stream', status: 200, headers: { 'Content-Type': 'application/json' },
      chunks: (async function* () { yield 'first'; await new Promise((_, reject) => (globalThis.fail = reject)); })() }),
    'GET fail': () => globalThis.fail(new Error('Told to')),
  } }`,
});

function writeConfig(dir, port, sitePort) {
  chmodSync(dir, 0o755);
  const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', 'privkey.pem', '-out', 'fullchain.pem', ...subject],
    { cwd: dir, stdio: 'ignore' },
  );
  const example = readFileSync(inRepository('docs/deploy/nginx.conf'), 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('9080', sitePort)
    .replace('/var/log/nginx', dir)
    .replaceAll('/etc/ssl/example.org', dir);
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${dir}/${name};`,
  );
  writeFileSync(
    `${dir}/nginx.conf`,
    `daemon off; pid ${dir}/pid; error_log stderr; events {} http { access_log off; ${folders.join(' ')} ${example} }`,
  );
}

testWith(nginx)('the nginx example serves a site under a path, over TLS', async () => {
  const site = await newSite({ basePath: '/qa', env: { TRUST_PROXY: 'loopback', METRICS: 'on' } });
  const [dir, port] = [await newFolder(), await freePort()];
  const origin = `https://127.0.0.1:${port}`;
  await site.admin.call('PUT admin/siteinfo/write', { authorized_attachment_extensions: ['bin'] });
  await site.addPlugin(STREAMER);
  await site.admin.call('PUT admin/siteinfo/general', { site_url: `${origin}/qa` });
  writeConfig(dir, port, site.port);
  const open = async (address, options = {}, body?) => {
    const [reply] = await once(
      request(new URL(address, origin), { ca: readFileSync(`${dir}/fullchain.pem`), ...options }).end(body),
      'response',
    );
    return reply;
  };
  const send = async (...given) => {
    const reply = await open(...given);
    return { status: reply.statusCode, headers: reply.headers, body: Buffer.concat(await reply.toArray()) };
  };

  const proxy = spawn(nginx, ['-e', 'stderr', '-c', `${dir}/nginx.conf`], { stdio: 'inherit' });
  try {
    const page = String((await eventually(() => send('/qa/'))).body);
    expect(page).toContain(`<link rel="canonical" href="${origin}/qa`);
    const script = await send(/<script defer="" src="([^"]+)"/.exec(page)[1], { headers: { 'Accept-Encoding': 'br' } });
    expect([script.status, script.headers['content-encoding']]).toEqual([200, 'br']);
    expect(String((await send('/robots.txt')).body)).toContain(`Sitemap: ${origin}/qa/sitemap.xml`);
    expect([
      (await fetch(`${site.url}/metrics`)).status,
      (await send('/qa/metrics')).status,
      (await send('/qa/tags/metrics')).headers['content-security-policy'],
    ]).toEqual([200, 404, expect.any(String)]);

    const largest = randomBytes(UPLOAD_LIMITS.attachmentBytes - 1);
    const form = new FormData();
    form.set('source', 'post_attachment');
    form.set('file', new Blob([largest]), 'big.bin');
    const encoded = new Response(form);
    const headers = { Authorization: site.admin.token, 'Content-Type': encoded.headers.get('content-type') };
    const uploaded = await send(
      '/qa/answer/api/v1/file',
      { method: 'POST', headers },
      Buffer.from(await encoded.arrayBuffer()),
    );
    expect((await send(JSON.parse(uploaded.body).data)).body.equals(largest)).toBe(true);

    const routes = '/qa/answer/api/v1/plugins/streamer';
    const stream = await open(`${routes}/lines`, { headers: { 'Accept-Encoding': 'gzip' } });
    const broken = once(stream, 'error');
    expect(String((await once(stream.pipe(createGunzip()), 'data'))[0])).toBe('first');
    await eventually(async () => expect((await send(`${routes}/fail`)).status).toBe(200));
    expect((await broken)[0].message).toBe('aborted');
  } finally {
    proxy.kill();
    await once(proxy, 'close');
  }
});
