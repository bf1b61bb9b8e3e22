import { Command } from 'commander';
import path from 'node:path';
import { benchImporting } from './importing';
import { benchMarkdown } from './markdown';
import { benchServing } from './serving';

const numbers = (text: string): number[] => text.split(',').map(Number);

const program = new Command('npm run bench --')
  .option('--postgres', 'use a new database on the server in TEST_POSTGRES_URL, on this machine')
  .hook('preAction', (command) => {
    process.env.TEST_DATABASE = command.opts().postgres ? 'postgres' : 'sqlite';
    process.env.ASKLOOM_BIN = path.resolve('dist/core/cli.js');
  });

program
  .command('serving', { isDefault: true })
  .description('the CPU that each request costs, memory, and writes under load')
  .option('--questions <counts>', 'the sizes of site, with commas between', numbers, [2000])
  .option('--seconds <seconds>', 'for each measurement', Number, 4)
  .option('--only <pattern>', 'only the work whose name matches', '')
  .action(({ questions, seconds, only }: { questions: number[]; seconds: number; only: string }) =>
    benchServing(questions, seconds, new RegExp(only, 'i')),
  );

program
  .command('import')
  .description('the time and memory of an import')
  .option('--posts <counts>', 'the sizes of dump, with commas between', numbers, [20_000, 200_000])
  .action(({ posts }: { posts: number[] }) => benchImporting(posts));

program.command('markdown').description('how long the hardest texts take to render').action(benchMarkdown);

void program.parseAsync();
