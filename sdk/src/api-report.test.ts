import { readFileSync } from 'node:fs';
import { apiReport, REPORT } from '../../scripts/api-report';

test('the committed report is that of the SDK; after a deliberate change, run `npm run api-report`', () => {
  expect(apiReport()).toBe(readFileSync(REPORT, 'utf8'));
});
