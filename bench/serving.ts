import { costOf, type Server, startBareExpress } from './load';
import { familyOf, memoryMbOf } from './processes';
import { readsOf, sitemapCost } from './reads';
import { type BenchSite, prepareSite } from './site';
import { countSyncs } from './syncs';
import { measureWrites } from './writes';

interface ServingOptions {
  sizes: number[];
  seconds: number;
  only: RegExp;
  /** The `cli.js` of each build to measure. Their rows take turns, so that they meet the same machine. */
  builds: string[];
}

function printRow(name: string, figures: number[], target?: number): void {
  const [own = 0, other] = figures;
  console.log(
    name.padEnd(40),
    ...figures.map((figure) => figure.toFixed(1).padStart(7)),
    !other ? '' : `  ratio ${(own / other).toFixed(2)}`,
    target ? `  target ${target}${own > target ? ', missed' : ''}` : '',
  );
}

async function measure(sites: BenchSite[], bare: Server, { seconds, only }: ServingOptions): Promise<void> {
  const inTurn = async <Figure>(of: (bench: BenchSite, index: number) => Promise<Figure>): Promise<Figure[]> => {
    const figures = [];
    for (const [index, bench] of sites.entries()) figures.push(await of(bench, index));
    return figures;
  };
  const memory = sites.map(() => 0);
  const noteMemory = ({ site }: BenchSite, index: number): void =>
    void (memory[index] = Math.max(memory[index] ?? 0, memoryMbOf(familyOf(site.pid ?? 0))));

  printRow(
    'Ready, ms',
    sites.map(({ readyMs }) => readyMs),
    2000,
  );
  const unit = await costOf(bare, { path: () => '/' }, 2 * seconds);
  console.log(`The unit is ${unit.toFixed(3)} ms`);
  const reads = await inTurn(readsOf);
  for (const [row, [name, , target]] of (reads[0] ?? []).entries()) {
    if (!only.test(name)) continue;
    const costs = await inTurn(async (bench, index) => {
      const work = reads[index]?.[row]?.[1];
      const cost = work ? await costOf({ url: bench.site.url, pids: bench.pids }, work, seconds) : NaN;
      noteMemory(bench, index);
      return cost / unit;
    });
    printRow(name, costs, target && target * (sites[0]?.site.database.url ? 2 : 1));
  }
  // Builds that run side by side share the pages of Node.js itself, and so each seems smaller than it is alone.
  if (memory.every(Boolean)) printRow('Memory under these loads, MB', memory, 200);
  if (only.test('Sitemap')) printRow('Sitemap, µs a row', await inTurn(sitemapCost));
  if (only.test('Syncs') && !sites[0]?.site.database.url) {
    const syncs = await inTurn(countSyncs);
    printRow(
      'Syncs for a lone answer',
      syncs.map(({ answer }) => answer),
      3,
    );
    printRow(
      'Syncs for a lone vote',
      syncs.map(({ vote }) => vote),
      3,
    );
  }
  if (only.test('Writes')) {
    const writes = await inTurn((bench) => measureWrites(bench, 3 * seconds));
    printRow(
      'Writes a second',
      writes.map(({ rate }) => rate),
    );
    printRow(
      'Errors among them',
      writes.map(({ errors }) => errors),
    );
    printRow(
      'p99 of reads meanwhile, ms',
      writes.map(({ p99 }) => p99),
      100,
    );
    printRow(
      'Memory meanwhile, MB',
      writes.map(({ memoryMb }) => memoryMb),
      200,
    );
  }
}

/** Measures a site of each size against bare Express, and prints the figures. */
export async function benchServing(options: ServingOptions): Promise<void> {
  const bare = await startBareExpress();
  try {
    for (const size of options.sizes) {
      const sites: BenchSite[] = [];
      try {
        for (const build of options.builds) sites.push(await prepareSite(size, build));
        console.log(`\n${size} questions on ${process.env.TEST_DATABASE}`);
        await measure(sites, bare, options);
      } finally {
        for (const { site } of sites) await site.dispose();
      }
    }
  } finally {
    bare.stop();
  }
}
