import type { SettingSchema, SettingsSchema, SettingValues } from '@askloom/sdk/contract';
import { Refusal, type FieldProblem } from '../../kernel/errors';
import { validatedByForeign } from '../../kernel/validation';

function problemsOf(schema: SettingsSchema, values: SettingValues): FieldProblem[] {
  try {
    validatedByForeign(schema, { ...values });
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.problems.flatMap((problem) => explained(problem, schema.properties[problem.field], values));
  }
}

/** A pattern means nothing to an admin, so the message goes by the setting's format or its description. */
function explained(problem: FieldProblem, setting: SettingSchema | undefined, values: SettingValues): FieldProblem[] {
  const { field, key } = problem;
  const { items, format, description } = setting ?? {};
  const groups = values[field];
  if (items?.type === 'object' && Array.isArray(groups)) {
    const inner = groups.flatMap((group: unknown, index) =>
      (group instanceof Object ? problemsOf(items, group as SettingValues) : []).map((found) => ({
        ...found,
        field: `${field}.${index}.${found.field}`,
      })),
    );
    return inner.length > 0 ? [{ field, key: 'validation.entries' }, ...inner] : [problem];
  }
  if (key !== 'validation.invalid' || !setting || !('pattern' in setting)) return [problem];
  if (format === 'uri' && !/^https?:\/\//.test(String(values[field]))) return [{ field, key: 'validation.format.uri' }];
  return description ? [{ field, key: 'validation.pattern' }] : [problem];
}

/** Refuses values that break the schema. A field of a list's group is named after its list, and as `list.0.field`. */
export function ensureValid(schema: SettingsSchema, values: SettingValues): void {
  const problems = problemsOf(schema, values);
  if (problems.length > 0) throw new Refusal('base.request_format_error', { problems });
}
