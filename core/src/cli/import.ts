import { Command, InvalidArgumentError } from 'commander';
import { isTimeZone } from '../kernel/clock';
import type * as ImportModule from '../operations/import';
import { siteAddress, siteCommand, type SiteOptions } from './options';
import { progressBar } from './progress';
import { withSite } from './with-site';

type ImportOptions = SiteOptions & { dryRun?: boolean };

function printCounts(heading: string, counts: Record<string, number>): void {
  const lines = Object.entries(counts).map(([what, count]) => `${String(count).padStart(10)} ${what}`);
  if (lines.length > 0) console.log([heading, ...lines].join('\n'));
}

function print({ status, report }: ImportModule.Outcome): void {
  const isDry = status === 'dry run';
  if (status === 'repeated') console.log('This source has been imported already, so nothing was added.');
  else {
    printCounts(isDry ? 'Would import:' : 'Imported:', report.imported);
    printCounts(isDry ? 'Would skip:' : 'Skipped:', report.skipped);
  }
  for (const note of report.notes) console.log(note);
  if (isDry) console.log('This was a dry run, so the site is unchanged.');
}

function importFrom(
  sourceIn: (imports: typeof ImportModule) => ImportModule.Source,
  { dryRun = false, ...options }: ImportOptions,
): Promise<void> {
  return withSite(options, { passive: dryRun }, async (site) => {
    // Loaded only now, since its libraries would weigh on every other command.
    const imports = await import('../operations/import/index.js');
    const bar = progressBar();
    print(await imports.runImport(site, sourceIn(imports), { dryRun, progress: bar.show }).finally(bar.end));
  });
}

function timeZone(name: string): string {
  if (!isTimeZone(name)) throw new InvalidArgumentError('It must be a name such as Asia/Shanghai or UTC.');
  return name;
}

const importer = (name: string, folder: string): Command =>
  siteCommand(name)
    .argument('<dir>', folder)
    .option('--dry-run', 'read and check the source and report, but change nothing');

export const importCommand = new Command('import')
  .description('bring another site in; run it again to resume')
  .addCommand(
    importer('stack-exchange', 'the unpacked dump, with Posts.xml')
      .description("add a Stack Exchange data dump to the site's content")
      .option('--source-url <address>', 'the site that the dump is from, for a link to each original', siteAddress)
      .action((dir: string, options: ImportOptions & { sourceUrl?: string }) =>
        importFrom((imports) => imports.stackExchangeSource(dir, options.sourceUrl), options),
      ),
  )
  .addCommand(
    importer('answer', "Apache Answer's data folder, with conf and uploads")
      .description("replace a new site's sample content with an Apache Answer site")
      .option(
        '--connection <text>',
        "the database, written as in Answer's config.yaml, where that one cannot be reached from here",
      )
      .option('--ca <file>', "the CA certificate of Answer's database server, in PEM")
      .option('--time-zone <name>', "the zone of Answer's server, for MySQL and PostgreSQL (default: UTC)", timeZone)
      .action((dir: string, options: ImportOptions & { connection?: string; ca?: string; timeZone?: string }) =>
        importFrom((imports) => imports.answerSource(dir, options), options),
      ),
  );
