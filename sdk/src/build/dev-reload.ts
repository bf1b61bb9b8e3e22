// Under `askloom plugin dev`, a page that shows the plugin reloads when the site serves another version of it.
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { containerName, type Manifest, PLUGIN_FILES, requiredFiles } from '../contract';

/** For the top of the browser half's entry file. */
export const RELOADER = `{
  const { src } = document.currentScript;
  const isCurrent = ({ data }) => data.some(({ folder }) => src.includes(folder));
  const check = () => fetch('/answer/api/v1/plugin/remotes').then((reply) => reply.json()).then((all) => isCurrent(all) || location.reload());
  setInterval(() => check().catch(() => undefined), 500);
}`;

const ENTRY = `${PLUGIN_FILES.browser}/${PLUGIN_FILES.remoteEntry}`;

const SLOTS_ON_EVERY_PAGE = ['footer', 'side-nav', 'header'];

/** Gives a plugin that has no browser half an empty one, so that pages reload for its styles, views and fields too. */
export async function addReloader(manifest: Manifest, outDir: string): Promise<void> {
  // A component would take the place of a view.
  const slot = SLOTS_ON_EVERY_PAGE.find((name) => !manifest.views?.[name]);
  const isOnPages = manifest.styles ?? manifest.views ?? manifest.fields;
  if (!slot || !isOnPages || requiredFiles(manifest).includes(ENTRY)) return;

  const container = `{ init() {}, get: async () => () => ({ default: { slots: { '${slot}': () => null } } }) }`;
  await mkdir(path.join(outDir, PLUGIN_FILES.browser), { recursive: true });
  await writeFile(path.join(outDir, ENTRY), `${RELOADER}\nvar ${containerName(manifest.slug_name)} = ${container};\n`);
  await writeFile(path.join(outDir, PLUGIN_FILES.manifest), JSON.stringify({ ...manifest, slots: [slot] }));
}
