import { readFileSync } from 'node:fs';
import { apiReport, REPORT } from '../../scripts/api-report';
import { archiveSchema, SCHEMA } from '../../scripts/archive-schema';

test('the committed report is that of the SDK; after a deliberate change, run `npm run api-report`', () => {
  expect(apiReport()).toBe(readFileSync(REPORT, 'utf8'));
});

test("so is the archive's published schema", () => {
  expect(archiveSchema()).toBe(readFileSync(SCHEMA, 'utf8'));
});
