import assert from 'node:assert/strict';
import type { FieldDefinition, FieldOwner, FieldValue, FieldValues, FieldView, Manifest } from '../contract';
import { type Checks, type ConformanceHints, wasAccepted } from './conformance-check';
import { newSamples, type Place, type Sample, unhindered, whileDisabled } from './conformance-subjects';
import type { TestSite } from './site';

/** A value that the field's definition allows. */
export function makeUpValue({ type, min, max, choices }: FieldDefinition | FieldView): FieldValue {
  const nearest = (wanted: number): number => Math.min(Math.max(wanted, min ?? wanted), max ?? Infinity);
  const [choice = ''] = choices ?? [];
  const values: Record<typeof type, () => FieldValue> = {
    text: () => 'sample'.padEnd(nearest(6), 's').slice(0, nearest(6)),
    number: () => nearest(1),
    date: () => '2030-12-31',
    boolean: () => true,
    choice: () => (typeof choice === 'string' ? choice : choice.value),
  };
  return values[type]();
}

/** Edits it as the admin. Says whether the plugin's guards let that happen. */
export async function storeFields(
  site: TestSite,
  { edit: [call, input] }: Sample,
  fields: FieldValues,
): Promise<boolean> {
  const reply = await site.admin.attempt(call, { ...input, fields });
  return wasAccepted(reply, `${JSON.stringify(fields)} is not stored. Give other values in the hint "fields"`);
}

/** The site does not say whose a field is, and a plugin may make some from its settings. */
async function ownFields(site: TestSite, slug: string): Promise<FieldView[]> {
  const others = await whileDisabled(site, slug, () => site.admin.call('GET fields'));
  return (await site.admin.call('GET fields')).filter(({ name }) => !others.some((other) => other.name === name));
}

/** Fills in the plugin's fields in the form of one new thing. Gives their names. */
async function fillForm(
  site: TestSite,
  manifest: Manifest,
  { on, ...place }: Place & { on: FieldOwner },
  values: FieldValues,
): Promise<string[]> {
  const sample = (await unhindered(site, manifest, () => newSamples(site, on, place)))[on] as Sample;
  const form = await site.admin.call('GET fields/form', { object_type: on, object_id: sample.id });
  const given = Object.entries(values).filter(([name]) => form.some((field) => field.name === name));
  if (given.length > 0 && (await storeFields(site, sample, Object.fromEntries(given)))) {
    const { fields = {} } = await sample.read();
    for (const [name, value] of given) {
      const isKept = manifest.guards ? name in fields : fields[name] === value;
      assert.ok(
        isKept,
        `The field ${name} was given ${JSON.stringify(value)}, and has ${JSON.stringify(fields[name])}`,
      );
    }
  }
  return given.map(([name]) => name);
}

async function assertFieldsWork(site: TestSite, manifest: Manifest, hinted: FieldValues = {}): Promise<void> {
  const declared = Object.entries(manifest.fields ?? {}).flatMap(([name, field]) =>
    [field.on].flat().map((on) => [name, { ...field, on }] as const),
  );
  const writable = declared.filter(([, { write }]) => write !== 'plugin');
  // The site lists no field of a space that does not exist.
  for (const [, field] of writable.filter(([, { spaces }]) => spaces?.length))
    await unhindered(site, manifest, () => newSamples(site, field.on, field));

  const own = await ownFields(site, manifest.slug_name);
  for (const [name, { read, spaces }] of declared) {
    const isListed = own.some((field) => field.name === name) || read === 'plugin' || spaces?.length;
    assert.ok(isListed, `The site does not serve the field ${name} for this plugin. Another may have that name`);
  }

  const values = Object.fromEntries(own.map((field) => [field.name, hinted[field.name] ?? makeUpValue(field)]));
  const filled: string[] = [];
  for (const on of new Set(own.map((field) => field.on)))
    filled.push(...(await fillForm(site, manifest, { on }, values)));
  for (const [name, field] of writable) {
    if (!filled.includes(name)) filled.push(...(await fillForm(site, manifest, field, values)));
    assert.ok(filled.includes(name), `No form asks for the field ${name}`);
  }
}

export function fieldChecks(manifest: Manifest, { fields }: ConformanceHints): Checks {
  return {
    'has its fields served, and their values stored':
      manifest.fields && ((site) => assertFieldsWork(site, manifest, fields)),
  };
}
