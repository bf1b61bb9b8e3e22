import { createHash } from 'node:crypto';
import { definePlugin, type Host, refuse } from '@askloom/sdk/server';
import { AwsV4Signer } from 'aws4fetch';
import type { Settings } from './settings';

type S3Host = Host<{ settings: Settings }>;

const TIMEOUT_MS = 25_000;
const TEST_FILE = { path: 'askloom-test.txt', base64: btoa('Askloom can store files here.') };

/** Resolves with the reply's body in Base64, or with null if a file that is read is not there. */
async function send(host: S3Host, path: string, base64?: string): Promise<string | null> {
  const { bucket_url: bucket, access_key: accessKeyId, secret_key: secretAccessKey, region } = host.settings;
  if (!bucket || !accessKeyId || !secretAccessKey) throw new Error('The bucket and its keys have not been set');
  const method = base64 === undefined ? 'GET' : 'PUT';
  const url = `${bucket.replace(/\/+$/, '')}/${path}`;
  const checksum = createHash('sha256')
    .update(base64 ?? '', 'base64')
    .digest('hex');
  const signer = new AwsV4Signer({
    url,
    method,
    region,
    service: 's3',
    accessKeyId: accessKeyId.trim(),
    secretAccessKey: secretAccessKey.trim(),
    headers: { 'x-amz-content-sha256': checksum },
  });
  const headers: Record<string, string> = {};
  (await signer.sign()).headers.forEach((value, name) => (headers[name] = value));

  const { status, body } = await host.fetch({
    url,
    method,
    headers,
    body: base64,
    encoding: 'base64',
    redirect: 'manual',
    timeoutMs: TIMEOUT_MS,
  });
  if (status < 300) return body;
  const code = /<Code>(\w+)</.exec(atob(body))?.[1] ?? '';
  if (code === 'NoSuchKey' && method === 'GET') return null;
  throw new Error(`The bucket answered ${status} ${code}`);
}

export default definePlugin<{ settings: Settings }>({
  storage: {
    put: async ({ path, base64 }, host) => void (await send(host, path, base64)),
    get: (path, host) => send(host, path),
  },

  routes: {
    async 'POST test'(_request, host) {
      try {
        await send(host, TEST_FILE.path, TEST_FILE.base64);
        if ((await send(host, TEST_FILE.path)) !== TEST_FILE.base64)
          throw new Error('The bucket gave back something else');
        return { message: 'test.passed' };
      } catch (error) {
        return refuse(400, (error as Error).message);
      }
    },
  },
});
