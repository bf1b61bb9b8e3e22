import { Report } from '../import/report';
import { presentReport } from './present-report';

test('a repeated import shows its notes, and not the counts of the first time', () => {
  const report = new Report();
  report.count('questions', 2);
  report.notes.push('Each post links to its original.');
  expect(presentReport({ status: 'repeated', report }, false)).toMatchObject({ imported: [], notes: report.notes });
});
