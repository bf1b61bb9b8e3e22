import assert from 'node:assert/strict';
import Ajv from 'ajv';
import { ARCHIVE_RECORDS, type ArchiveRecord } from '../contract';
import { type Importer, openImportSource } from '../server';

let ajv: Ajv | undefined;

function assertRecord(record: ArchiveRecord, line: number): void {
  ajv ??= new Ajv({ strict: false, validateFormats: false });
  assert.ok(Object.hasOwn(ARCHIVE_RECORDS, record.type), `Record ${line} has the unknown type ${record.type}`);
  assert.equal(record.type === 'archive', line === 1, 'The header must be the first record, and only that');
  if (ajv.validate(ARCHIVE_RECORDS[record.type], record)) return;
  const problem = `${ajv.errorsText(ajv.errors, { dataVar: record.type })} ${JSON.stringify(ajv.errors?.[0]?.params)}`;
  assert.fail(`Record ${line} is not valid: ${problem} in ${JSON.stringify(record).slice(0, 500)}`);
}

/**
 * Runs an importer on a folder or a single file, without a site, and gives its records as a site would read them, with
 * no null values. It rejects unless the importer recognizes the source and each record fits its schema. Only a site
 * unpacks a zip, tar or 7z, and checks that the records refer to each other.
 */
export async function runImporter(
  importer: Importer,
  location: string,
  options: Record<string, string | undefined> = {},
): Promise<ArchiveRecord[]> {
  const source = await openImportSource(location);
  assert.ok(await importer.recognizes(source), `The importer does not recognize ${source.name}`);
  const records: ArchiveRecord[] = [];
  for await (const given of importer.convert(source, options)) {
    const record = JSON.parse(JSON.stringify(given, (_key, value: unknown) => value ?? undefined)) as ArchiveRecord;
    assertRecord(record, records.push(record));
  }
  assert.ok(records.length > 0, 'The importer gave no header');
  return records;
}
