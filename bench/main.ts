import { Command, Option } from 'commander';
import path from 'node:path';
import { benchCrowds } from './crowds';
import { benchDigests } from './digests';
import { benchImages } from './images';
import { benchImporting, WRITERS } from './importing';
import { benchMarkdown } from './markdown';
import { benchMeaning } from './meaning';
import { benchServing } from './serving';
import { benchSpaces } from './spaces';
import { benchWorstCalls } from './worst-calls';
import { benchServices } from './worst-services';

const COMMAND = 'dist/core/cli.js';

const numbers = (text: string): number[] => text.split(',').map(Number);

const program = new Command('npm run bench --')
  .option('--postgres', 'use a new database on the server in TEST_POSTGRES_URL, on this machine')
  .hook('preAction', (command) => {
    process.env.TEST_DATABASE = command.opts().postgres ? 'postgres' : 'sqlite';
    process.env.ASKLOOM_BIN = path.resolve(COMMAND);
  });

program
  .command('serving', { isDefault: true })
  .description('the CPU that each request costs, memory, and writes under load')
  .option('--questions <counts>', 'the sizes of site, with commas between', numbers, [2000])
  .option('--seconds <seconds>', 'for each measurement', Number, 4)
  .option('--only <pattern>', 'only the work whose name matches', '')
  .option('--against <folder>', 'a built checkout of another commit, to measure in the same run')
  .action(
    ({ questions, seconds, only, against }: { questions: number[]; seconds: number; only: string; against?: string }) =>
      benchServing({
        sizes: questions,
        seconds,
        only: new RegExp(only, 'i'),
        builds: ['.', ...(against ? [against] : [])].map((folder) => path.resolve(folder, COMMAND)),
      }),
  );

program
  .command('spaces')
  .description('what 200 spaces cost a member of 20 groups, beside the same site without spaces')
  .option('--questions <count>', 'the size of both sites', Number, 100_000)
  .option('--seconds <seconds>', 'for each measurement', Number, 4)
  .option('--only <pattern>', 'only the work whose name matches', '')
  .option('--against <folder>', 'a built checkout of another commit, to run the site without spaces', '.')
  .action(
    ({ questions, seconds, only, against }: { questions: number; seconds: number; only: string; against: string }) =>
      benchSpaces({
        size: questions,
        seconds,
        only: new RegExp(only, 'i'),
        builds: [path.resolve(COMMAND), path.resolve(against, COMMAND)],
      }),
  );

program
  .command('import')
  .description('the time and memory of an import')
  .option('--posts <counts>', 'the sizes of dump, with commas between', numbers, [20_000, 200_000])
  .addOption(new Option('--format <name>', 'of the source').choices(Object.keys(WRITERS)).default('archive'))
  .action(({ format, posts }: { format: keyof typeof WRITERS; posts: number[] }) => benchImporting(format, posts));

program
  .command('meaning')
  .description('the memory and time of search by meaning, with made-up vectors')
  .option('--posts <count>', 'the size of the index', Number, 250_000)
  .option('--dimensions <counts>', "the model's, with commas between", numbers, [1536, 3072])
  .action(({ posts, dimensions }: { posts: number; dimensions: number[] }) => benchMeaning(posts, dimensions));

program.command('markdown').description('how long the hardest texts take to render').action(benchMarkdown);

program
  .command('services')
  .description('what the worst use of each host service costs the site')
  .option('--only <pattern>', 'only the uses whose name matches', '')
  .action(({ only }: { only: string }) => benchServices(new RegExp(only, 'i')));

program.command('calls').description("the worst input of each of a visitor's calls").action(benchWorstCalls);

program.command('images').description('the memory that the largest images take').action(benchImages);

program.command('crowds').description('what many visitors at once cost a member').action(benchCrowds);

program
  .command('digests')
  .description('how long a run of digests takes, and how it slows the site')
  .option('--members <count>', 'how many get one', Number, 20_000)
  .action(({ members }: { members: number }) => benchDigests(members));

void program.parseAsync();
