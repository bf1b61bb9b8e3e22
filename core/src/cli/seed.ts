import { siteCommand, type SiteOptions, wholeNumber } from './options';
import { withSite } from './with-site';

const MOST_QUESTIONS = 10_000_000;
const MOST_SPACES = 500;

function seed({
  questions,
  spaces = 0,
  ...options
}: SiteOptions & { questions: number; spaces?: number }): Promise<void> {
  return withSite(options, { passive: false }, async (site) => {
    const { seedSite } = await import('../operations/seed/index.js');
    const { members } = await seedSite(site, { questions, spaces }, (done) => {
      if (process.stdout.isTTY) process.stdout.write(`${done} of ${questions}\r`);
    });
    await site.jobs.finish();
    console.log(`Added ${questions} questions, with their answers and votes, by ${members} generated members.`);
  });
}

export const seedCommand = siteCommand('seed')
  .description('fill an installed site with generated members and threads')
  .requiredOption('--questions <count>', 'how many questions to add', wholeNumber(1, MOST_QUESTIONS))
  .option(
    '--spaces <count>',
    'deal them out over this many restricted spaces and the default one',
    wholeNumber(0, MOST_SPACES),
  )
  .action(seed);
