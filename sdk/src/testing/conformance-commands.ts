import assert from 'node:assert/strict';
import type { CommandDefinition, CommandPlace, FieldDefinition, FieldValue, Manifest } from '../contract';
import { assertExported } from './conformance-browser';
import { ANY_SITE, type Check, type Checks, type ConformanceHints } from './conformance-check';
import { describeReply, isRefusedByPlugin } from './conformance-check';
import { makeUpValue, storeFields } from './conformance-fields';
import { makeUpInput } from './conformance-inputs';
import { newSamples, type Sample, unhindered } from './conformance-subjects';
import type { TestSite } from './site';

type Condition = [name: string, wanted: FieldValue, field: FieldDefinition];

/** The values that something new needs before the command is offered. Undefined if a member cannot give them all. */
function conditionsOf({ fields = {} }: Manifest, { when = {} }: CommandDefinition): Condition[] | undefined {
  const conditions = Object.entries(when)
    .filter(([, wanted]) => wanted !== false)
    .map(([name, wanted]) => [name, wanted, fields[name]] as const);
  return conditions.every(([, , field]) => field && field.write !== 'plugin') ? (conditions as Condition[]) : undefined;
}

/** Something new that meets the conditions, unless a guard stands in the way of that. */
async function subjectFor(
  site: TestSite,
  manifest: Manifest,
  type: CommandPlace,
  conditions: Condition[],
  { fields: hinted = {} }: ConformanceHints,
): Promise<Sample | undefined> {
  const samples = await unhindered(site, manifest, () => newSamples(site, type, conditions[0]?.[2]));
  for (const [name, wanted, field] of conditions) {
    const types = [field.on].flat();
    const owner = types.some((on) => on === type) ? samples[type] : types.includes('question') && samples.question;
    assert.ok(owner, `The field ${name} is never on a ${type} or its question`);
    const value = wanted === true ? (hinted[name] ?? makeUpValue(field)) : wanted === '$user' ? site.admin.id : wanted;
    if (!(await storeFields(site, owner, { [name]: value }))) return undefined;
  }
  return samples[type];
}

function checksOf(
  manifest: Manifest,
  name: string,
  command: CommandDefinition,
  hints: ConformanceHints,
): [string, Check][] {
  const slug = manifest.slug_name;
  const inputFor = (siteUrl: string): object | undefined =>
    // Nothing says whether a dialog without an input runs its command at all.
    hints.inputs?.[name] ??
    (command.dialog && !command.input ? undefined : makeUpInput('POST', command.input, siteUrl));

  const checkOn = (type: CommandPlace, conditions: Condition[]): [string, Check] => {
    const label = `${name} on a ${type}`.replace(/ a (?=answer|article)/, ' an ');
    const isOffered = async (subject: Sample): Promise<boolean> =>
      ((await subject.read()).commands ?? []).some((one) => one.plugin_slug_name === slug && one.name === name);

    return [
      inputFor(ANY_SITE)
        ? `offers and runs the command ${label}`
        : `offers the command ${label}, which is not run without the hint "inputs"`,
      async (site) => {
        const subject = await subjectFor(site, manifest, type, conditions, hints);
        if (!subject) return;
        assert.ok(await isOffered(subject), `The admin is not offered ${label}`);
        const input = inputFor(site.url);
        const reply = input && (await site.admin.attemptCommand(slug, name, subject.type, subject.id, input));
        if (reply)
          assert.ok(reply.code === 200 || isRefusedByPlugin(reply), `The command gave ${describeReply(reply)}`);
      },
    ];
  };

  const conditions = conditionsOf(manifest, command);
  const checks = conditions ? [command.on].flat().map((type) => checkOn(type, conditions)) : [];
  if (command.dialog)
    checks.push([`has a dialog for the command ${name}`, (site) => assertExported(site, slug, 'commands', name)]);
  return checks;
}

/** One check for each type that a command is on, unless no member can meet its `when`, and one for its dialog. */
export function commandChecks(manifest: Manifest, hints: ConformanceHints): Checks {
  return Object.fromEntries(
    Object.entries(manifest.commands ?? {}).flatMap(([name, command]) => checksOf(manifest, name, command, hints)),
  );
}
