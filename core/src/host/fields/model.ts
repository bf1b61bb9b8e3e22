import type { FieldOwner } from '@askloom/sdk/contract';
import { column, defineTable } from '../../kernel/database';

/** A row outlasts its field and its plugin, until the plugin's data is purged. */
export const fieldValues = defineTable('field_values', {
  subjectType: column.word<FieldOwner>(),
  subjectId: column.integer,
  plugin: column.text,
  name: column.text,
  json: column.text,
  /** These two are for filters: a number, or any other value in lower case. */
  number: column.nullable(column.real),
  textKey: column.nullable(column.text),
});
