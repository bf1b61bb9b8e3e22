import { loadApp, openInstalledSite } from '../app';
import { configFrom } from '../kernel/config';
import { OperatorError } from '../kernel/errors';
import { seedSite } from '../modules/seed';
import { siteCommand, wholeNumber, type SiteOptions } from './options';

const MOST_QUESTIONS = 10_000_000;

async function seed({ questions, ...options }: SiteOptions & { questions: number }): Promise<void> {
  const config = configFrom(options, process.env);
  const running = await openInstalledSite(await loadApp(config));
  if (!running)
    throw new OperatorError(`There is no site in ${config.dataDir} yet. Run "askloom start" to install one.`);

  try {
    const { members } = await seedSite(running.site, questions, (done) => {
      if (process.stdout.isTTY) process.stdout.write(`${done} of ${questions}\r`);
    });
    await running.site.jobs.finish();
    console.log(`Added ${questions} questions, with their answers and votes, by ${members} generated members.`);
  } finally {
    await running.close();
  }
}

export const seedCommand = siteCommand('seed')
  .description('fill an installed site with generated members and threads')
  .requiredOption('--questions <count>', 'how many questions to add', wholeNumber(1, MOST_QUESTIONS))
  .action(seed);
