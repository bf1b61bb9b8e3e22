import { existsSync } from 'node:fs';
import { cp, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { parseManifest, PLUGIN_FILES, PLUGIN_TYPES, SDK_VERSION } from '@askloom/sdk/contract';
import type { AUTHORING } from '../build';
import { messageOf, OperatorError } from '../kernel/errors';

/** One for each capability, and one for each type. */
export const TEMPLATES = ['guard', 'field', 'command', 'view', 'theme', 'language', 'bot', ...PLUGIN_TYPES];

/** Writes a new plugin's project from a template. The folder's name becomes its slug. */
export async function writeProject(folder: string, type: string, authoring: typeof AUTHORING): Promise<void> {
  const dir = path.resolve(folder);
  const slug = path.basename(dir);
  const values: Record<string, string> = {
    SLUG: slug,
    NAME: slug.replace(/[-_]/g, ' ').replace(/^./, (first) => first.toUpperCase()),
    PATH: slug.replaceAll('_', '-'),
    SDK_RANGE: `^${SDK_VERSION}`,
    ASKLOOM: JSON.stringify(authoring.command).slice(1, -1),
  };
  const filled = async (file: string): Promise<string> =>
    (await readFile(file, 'utf8')).replace(/__([A-Z_]+?)__/g, (all, key: string) => values[key] ?? all);

  if (existsSync(dir) && (await readdir(dir)).length > 0) throw new OperatorError(`${dir} is not empty.`);
  try {
    parseManifest(await filled(path.join(authoring.templatesDir, type, PLUGIN_FILES.manifest)));
  } catch (error) {
    throw new OperatorError(
      `"${slug}" cannot name a plugin. Use lower-case letters, digits and hyphens, such as team-notes. (${messageOf(error)})`,
    );
  }

  for (const template of ['common', type])
    await cp(path.join(authoring.templatesDir, template), dir, { recursive: true });
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    if (entry.isFile()) await writeFile(file, await filled(file));
    // Under their real names, npm would leave these out of Askloom's package, or take them for its own.
    if (entry.name.endsWith('.template')) await rename(file, file.slice(0, -'.template'.length));
  }
  await cp(authoring.sdkTarball, path.join(dir, 'vendor/askloom-sdk.tgz'));
}
