import { definePlugin, type FieldDefinitions, type Host, isCallError } from '@askloom/sdk/server';
import { type Entry, entriesIn, problemsWith } from './entries';
import type { Settings } from './settings';

const SLUG = 'custom-fields';

/** This check is all that the plugin needs its permissions for. */
async function namesUnknownSpace({ field }: Entry, { content }: Host): Promise<boolean> {
  try {
    for (const slug of field.spaces ?? []) await content.call('GET space', { slug });
    return false;
  } catch (error) {
    if (isCallError(error) && (error.code === 400 || error.code === 404)) return true;
    throw error;
  }
}

export default definePlugin<{ settings: Settings }>({
  async checkSettings(settings, host) {
    const entries = entriesIn(settings);
    const problems = entries.flatMap((entry) => problemsWith(entry, entries));
    const owners = new Map(Object.entries(await host.fields.owners()));
    for (const entry of entries) {
      if ((owners.get(entry.name) ?? SLUG) !== SLUG)
        problems.push({ field: `${entry.path}.key`, message: 'problems.other_plugin' });
      if (await namesUnknownSpace(entry, host))
        problems.push({ field: `${entry.path}.spaces`, message: 'problems.space' });
    }
    return problems.slice(0, 100);
  },

  // Settings that were saved while the plugin was off have not been checked.
  async fields(host) {
    const entries = entriesIn(host.settings);
    const fields: FieldDefinitions = {};
    for (const entry of entries) {
      const [problem] = problemsWith(entry, entries);
      if (problem) host.log.error(`“${entry.field.label}” is off. ${(await host.translator())(problem.message)}`);
      else fields[entry.name] = entry.field;
    }
    return fields;
  },
});
