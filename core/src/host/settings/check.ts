import type { SettingValues } from '@askloom/sdk/contract';
import { Refusal } from '../../kernel/errors';
import { translateFor } from '../plugin-folder';
import type { PluginHost } from '../plugin-host';
import { readStored } from './store';
import { valuesToStore, withDefaults } from './values';

/** Refuses the settings that a running plugin objects to. One that fails has no say, since new settings may be its cure. */
export async function ensurePluginAccepts(
  host: PluginHost,
  slug: string,
  given: SettingValues,
  language: string,
): Promise<void> {
  const supervisor = host.supervisorOf(slug);
  const schema = supervisor?.plugin.manifest.settings;
  if (!schema || !supervisor.hooks?.has('checkSettings')) return;

  const stored = await readStored(host.kernel.db, { slug, generation: supervisor.instance.generation });
  const values = withDefaults(schema, valuesToStore(schema, structuredClone(given), stored));
  const found = await supervisor.call('checkSettings', values).catch(() => []);
  const problems = found.map(({ field, message }) => ({
    field,
    key: 'validation.from_plugin',
    values: { message: translateFor(supervisor.plugin, language, message) },
  }));
  if (problems.length === 0) return;
  // As for the schema's problems, a form marks the list as well as the field in it.
  const lists = new Set(found.flatMap(({ field }) => /^(\w+)\./.exec(field)?.[1] ?? []));
  const marks = [...lists].map((field) => ({ field, key: 'validation.entries' }));
  throw new Refusal('base.request_format_error', { problems: [...marks, ...problems], message: problems[0] });
}
