import { gzipSync } from 'node:zlib';
import { Header } from 'tar';

/** A .tgz of any entries at all, also ones that no packing tool would write. */
export function tarball(entries) {
  const blocks = entries.flatMap(({ content = '', ...entry }) => {
    const body = Buffer.from(content);
    const header = new Header({ type: 'File', mode: 0o644, size: body.length, ...entry });
    header.encode();
    return [header.block, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** A plugin's archive. `server` is the source of the object that `definePlugin` would be given. */
export function archive(slug, { server = '{}', files = {}, extra = [], ...manifest } = {}) {
  const defaults = { slug_name: slug, name: slug, description: '', version: '1.0.0', sdk: '^0.1.0', type: 'route' };
  const contents = {
    'plugin.json': JSON.stringify({ ...defaults, ...manifest }),
    'server.cjs': `exports.default = ${server};`,
    ...files,
  };
  const entries = Object.entries(contents).filter(([, content]) => content !== undefined);
  return tarball([...entries.map(([name, content]) => ({ path: `package/${name}`, content })), ...extra]);
}

/** A plugin with one public route, `POST run`, which evaluates the expression that it is sent. */
export const probe = (slug, { server = '', routes = {}, ...manifest } = {}) =>
  archive(slug, {
    routes: { 'POST run': { access: 'public' }, ...routes },
    server: `{ routes: { 'POST run': async (request, host) => eval(request.input.code) }, ${server} }`,
    ...manifest,
  });

/** What an expression gives inside a probe, with `host` and `request` at hand; or `{ error }`. */
export async function inside(client, slug, expression) {
  const code = `(async () => ${expression})().catch((error) => ({ error: error.message }))`;
  const reply = await client.attemptRoute(slug, 'POST run', { code });
  if (reply.code !== 200) throw new Error(`The probe answered ${reply.code}: ${reply.msg}`);
  return reply.data;
}

export const upload = (site, bytes, fields?) => site.admin.upload('POST admin/plugin/install', bytes, fields);

export const stateOf = async (site, slug) =>
  (await site.admin.call('GET admin/plugins', {})).find((plugin) => plugin.slug_name === slug);

export const remove = (site, slug, purge = true) =>
  site.admin.attempt('DELETE admin/plugin', { plugin_slug_name: slug, purge });

export function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
