import path from 'node:path';
import { textIn } from '@askloom/sdk/contract';
import { Command, Option } from 'commander';
import { BUNDLED_PLUGINS_DIR } from '../build';
import { discoverPlugins } from '../host';
import { hurry } from '../kernel/pace';
import english from '../locales/en_US.json';
import type { Site } from '../modules/1-base/site';
import type * as ImportModule from '../operations/import';
import {
  ARCHIVE,
  type ImporterEntry,
  importersAmong,
  importersOf,
  STACK_EXCHANGE,
  textsOf,
} from '../operations/importers';
import { siteAddress, siteCommand, type SiteOptions, timeZone } from './options';
import { progressBar } from './progress';
import { NoSiteError, withSite } from './with-site';

type ImportOptions = SiteOptions & { dryRun?: boolean };

type Run = (
  imports: typeof ImportModule,
  site: Site,
  how: { dryRun: boolean; progress: ImportModule.Progress },
) => Promise<ImportModule.Outcome | undefined>;

function printCounts(heading: string, counts: Record<string, number>): void {
  const lines = Object.entries(counts).map(([what, count]) => `${String(count).padStart(10)} ${what}`);
  if (lines.length > 0) console.log([heading, ...lines].join('\n'));
}

function print({ status, report }: ImportModule.Outcome): void {
  const isDry = status === 'dry run';
  if (status === 'repeated') console.log('This source has been imported already, so nothing was added.');
  else {
    printCounts(isDry ? 'Would import:' : 'Imported:', report.imported);
    printCounts(isDry ? 'Would fit:' : 'Fitted:', report.fitted);
    printCounts(isDry ? 'Would skip:' : 'Skipped:', report.skipped);
  }
  for (const note of report.notes) console.log(note);
  if (isDry) console.log('This was a dry run, so the site is unchanged.');
}

function importWith(run: Run, { dryRun = false, data, plugin }: ImportOptions): Promise<void> {
  hurry();
  return withSite({ data, plugin }, { passive: dryRun }, async (site) => {
    // Loaded only now, since its libraries would weigh on every other command.
    const imports = await import('../operations/import/index.js');
    const bar = progressBar();
    const outcome = await run(imports, site, { dryRun, progress: bar.show }).finally(bar.end);
    if (outcome) print(outcome);
  });
}

const sourceCommand = (name: string): Command =>
  siteCommand(name).option('--dry-run', 'read and check the source and report, but change nothing');

const FLAG_FORMATS = {
  text: ['text', String],
  url: ['address', siteAddress],
  'time-zone': ['name', timeZone],
} as const;

function commandFor(importer: ImporterEntry): Command {
  const { name, title, description, options = {} } = importer;
  const text = textsOf(importer, (key) => textIn(english, key) ?? key);
  const command = sourceCommand(name)
    .description(`add what is in a file from ${text(title)} to the site's content`)
    .argument('<file>', text(description));
  const flags = Object.entries(options).map(([key, option]) => {
    const [placeholder, parse] = FLAG_FORMATS[option.format ?? 'text'];
    const flag = new Option(`--${key} <${placeholder}>`, text(option.description ?? option.title));
    command.addOption(flag.argParser((typed) => parse(typed)));
    return [key, flag.attributeName()] as const;
  });

  return command.action((file: string, given: ImportOptions & Record<string, string | undefined>) => {
    const wanted = {
      location: { path: file, name: path.basename(path.resolve(file)) },
      importer: name,
      options: Object.fromEntries(flags.map(([key, attribute]) => [key, given[attribute]])),
    };
    return importWith((imports, site, how) => imports.importFile(site, { ...wanted, dryRun: how.dryRun }, how), given);
  });
}

export const importCommand = new Command('import')
  .description('bring another site in; run it again to resume')
  .addCommand(commandFor(ARCHIVE))
  .addCommand(commandFor(STACK_EXCHANGE))
  .addCommand(
    sourceCommand('answer')
      .description("replace a new site's sample content with an Apache Answer site")
      .argument('<dir>', "Apache Answer's data folder, with conf and uploads")
      .option(
        '--connection <text>',
        "the database, written as in Answer's config.yaml, where that one cannot be reached from here",
      )
      .option('--ca <file>', "the CA certificate of Answer's database server, in PEM")
      .option('--time-zone <name>', "the zone of Answer's server, for MySQL and PostgreSQL (default: UTC)", timeZone)
      .action((dir: string, options: ImportOptions & { connection?: string; ca?: string; timeZone?: string }) =>
        importWith((imports, site, how) => imports.runImport(site, imports.answerSource(dir, options), how), options),
      ),
  );

/** Adds a command for each plugin's importer, before the words after `import` are parsed. */
export async function addImporters(words: string[]): Promise<void> {
  const has = (name?: string): boolean => importCommand.commands.some((command) => command.name() === name);
  const add = (importers: ImporterEntry[]): void => {
    for (const importer of importers) if (!has(importer.name)) importCommand.addCommand(commandFor(importer));
  };
  if (has(words[0])) return;

  const options = siteCommand('import')
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .parse(words, { from: 'user' })
    .opts<SiteOptions>();
  add(importersAmong(await discoverPlugins(BUNDLED_PLUGINS_DIR, options.plugin ?? [])));
  if (has(words[0])) return;

  // Only the site knows the plugins that were installed from archives.
  await withSite(options, { passive: true }, (site) => add(importersOf(site))).catch((error: unknown) => {
    if (!(error instanceof NoSiteError)) throw error;
  });
}
