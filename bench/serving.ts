import { costOf, startBareExpress } from './load';
import { familyOf, memoryMbOf } from './processes';
import { readsOf, sitemapCost } from './reads';
import { prepareSite } from './site';
import { measureWrites } from './writes';

/** Measures a site of each size against bare Express, and prints the figures. */
export async function benchServing(sizes: number[], seconds: number, only: RegExp): Promise<void> {
  const bare = await startBareExpress();
  try {
    for (const size of sizes) {
      const bench = await prepareSite(size);
      const server = { url: bench.site.url, pids: bench.pids };
      try {
        console.log(`\n${size} questions on ${process.env.TEST_DATABASE}; ready in ${Math.round(bench.readyMs)} ms`);
        const unit = await costOf(bare, { path: () => '/' }, 2 * seconds);
        console.log(`The unit is ${unit.toFixed(3)} ms`);
        let memory = 0;
        for (const [name, work, target] of (await readsOf(bench)).filter(([one]) => only.test(one))) {
          const units = (await costOf(server, work, seconds)) / unit;
          const allowed = target && target * (bench.site.database.url ? 2 : 1);
          memory = Math.max(memory, memoryMbOf(familyOf(bench.site.pid ?? 0)));
          console.log(
            name.padEnd(40),
            units.toFixed(1).padStart(7),
            allowed ? `  target ${allowed}${units > allowed ? ', missed' : ''}` : '',
          );
        }
        console.log(`Memory under these loads: at most ${Math.round(memory)} MB`);
        if (only.test('Sitemap')) console.log(`Sitemap: ${(await sitemapCost(bench)).toFixed(1)} µs a row`);
        if (only.test('Writes')) console.log(`Writes: ${await measureWrites(bench, 3 * seconds)}`);
      } finally {
        await bench.site.dispose();
      }
    }
  } finally {
    bare.stop();
  }
}
