import type { ImportRun } from '@askloom/sdk/contract';
import type { Outcome } from '../import';

const MAX_NOTES = 1000;

/** What an admin looks for first. The others stay in the order in which they were counted. */
const LEADING = ['questions', 'articles', 'answers', 'accepted answers', 'comments', 'members'];

const placeOf = (what: string): number => (LEADING.includes(what) ? LEADING.indexOf(what) : LEADING.length);

export function presentReport({ status, report }: Outcome, isDryRun: boolean): ImportRun['report'] {
  const isRepeat = status === 'repeated';
  // A repeat has the counts of the first time.
  const listed = (counts: Record<string, number>): { what: string; count: number }[] =>
    Object.entries(isRepeat ? {} : counts)
      .map(([what, count]) => ({ what, count }))
      .sort((a, b) => placeOf(a.what) - placeOf(b.what));
  return {
    is_dry_run: isDryRun,
    is_repeat: isRepeat,
    imported: listed(report.imported),
    fitted: listed(report.fitted),
    skipped: listed(report.skipped),
    notes: report.notes.slice(0, MAX_NOTES),
  };
}
