// Whether a server half has what its manifest promises, and the reverse.
import { type HookName, type Manifest, type PluginType, searchesByMeaning, typesOf } from '@askloom/sdk/contract';
import type { ServerPlugin } from '@askloom/sdk/server';
import type { ServerHooks } from './server-hooks';

const redirects = (manifest: Manifest): boolean => manifest.login_method === 'redirect';

const isOfType = (type: PluginType) => (manifest: Manifest) => typesOf(manifest).includes(type);

/** What a manifest's types and keys oblige the server half to have. */
const OBLIGATIONS: [HookName, (manifest: Manifest, hooks: ServerHooks) => unknown][] = [
  [
    'search.rank',
    (manifest, hooks) => isOfType('search')(manifest) && (searchesByMeaning(manifest) || !hooks['search.query']),
  ],
  ['connector.authenticate', (manifest) => isOfType('connector')(manifest) && !redirects(manifest)],
  ['connector.providers', redirects],
  ['connector.begin', redirects],
  ['connector.finish', redirects],
  ['captcha.create', isOfType('captcha')],
  ['captcha.verify', isOfType('captcha')],
  ['reviewer.review', isOfType('reviewer')],
  ['storage.put', isOfType('storage')],
  ['storage.get', isOfType('storage')],
  ['onEvents', ({ events }) => events?.length],
  ['onSchedule', ({ schedules }) => schedules],
];

const KINDS = ['routes', 'guards', 'commands', 'views'] as const;

/** Throws with every disagreement. What SDK 0.1 let pass only gets a warning. */
export function ensureAgreement(manifest: Manifest, plugin: ServerPlugin, hooks: ServerHooks): void {
  const problems = OBLIGATIONS.filter(([hook, obliges]) => obliges(manifest, hooks) && !hooks[hook]).map(
    ([hook]) => `The server half has no "${hook}", which its manifest needs`,
  );
  for (const kind of KINDS) {
    const declared = kind === 'guards' ? (manifest.guards ?? []) : Object.keys(manifest[kind] ?? {});
    const needed = declared.filter((name) => kind !== 'commands' || !manifest.commands?.[name]?.dialog);
    const written = Object.keys(plugin[kind] ?? {});
    for (const name of needed.filter((one) => !written.includes(one)))
      problems.push(`The server half has no "${name}" among its ${kind}, which its manifest needs`);
    for (const name of written.filter((one) => !declared.includes(one))) {
      const problem = `The server half has "${name}", which is not among the ${kind} in plugin.json`;
      if (kind === 'routes') console.warn(problem);
      else problems.push(problem);
    }
  }
  if (manifest.importer && !plugin.importer)
    problems.push('The server half has no "importer", which its manifest needs');
  if (plugin.importer && !manifest.importer)
    problems.push('The server half has an "importer", which is not in plugin.json');
  if (plugin.onEvents && !manifest.events) console.warn('onEvents is never called, since plugin.json has no events');
  if (plugin.onSchedule && !manifest.schedules)
    console.warn('onSchedule is never called, since plugin.json has no schedules');
  if (problems.length > 0) throw new Error(problems.join('. '));
}
