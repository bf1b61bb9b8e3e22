import { OperatorError } from '../kernel/errors';
import { checkSite, type Finding } from '../operations/check';
import { siteCommand, type SiteOptions } from './options';
import { withSite } from './with-site';

const EXAMPLES = 10;

function describe({ what, where, repaired }: Finding): string {
  const more = where.length > EXAMPLES ? ` and ${where.length - EXAMPLES} more` : '';
  return `${repaired ? 'Repaired' : 'Found'}: ${what} (${where.slice(0, EXAMPLES).join(', ')}${more})`;
}

function check({ repair = false, ...options }: SiteOptions & { repair?: boolean }): Promise<void> {
  return withSite(options, { passive: false }, async (site) => {
    const findings = await checkSite(site, { repair });
    for (const finding of findings) console.log(describe(finding));
    if (findings.some(({ repaired }) => !repaired)) {
      const advice = repair ? 'What is left cannot be repaired from the database.' : 'Run this again with --repair.';
      throw new OperatorError(`The site is not sound. ${advice}`);
    }
    console.log('Counters, reputation, the search index and the uploads are sound.');
  });
}

export const checkCommand = siteCommand('check')
  .description('recount counters and reputation, and check the search index and the uploads')
  .option('--repair', 'put right what can be worked out again')
  .action(check);
