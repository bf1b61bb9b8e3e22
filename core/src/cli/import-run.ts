import { rmSync } from 'node:fs';
import { messageOf } from '../kernel/errors';
import { scratchOf } from '../kernel/scratch';
import type { FileImport } from '../operations/import';
import type { RunNews } from '../operations/import-runs';
import { siteCommand, type SiteOptions } from './options';
import { withSite } from './with-site';

const PROGRESS_EVERY_MS = 200;

const tell = (news: RunNews): Promise<unknown> => new Promise((resolve) => process.send?.(news, resolve));

async function run(order: string, options: SiteOptions): Promise<void> {
  // It ends with the site, however that ends, and not before: a signal to the whole group is no failure.
  process.on('disconnect', () => {
    // At once, so that no batch goes on without its files. Another node may be the one that resumes.
    for (const dir of scratchOf(options.data, process.pid))
      rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
    process.exit();
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);

  const wanted = JSON.parse(order) as FileImport;
  let told = { phase: '', at: 0 };
  await withSite(options, { passive: wanted.dryRun }, async (site) => {
    const { importFile } = await import('../operations/import/index.js');
    const outcome = await importFile(site, wanted, {
      onDetected: (importer) => void tell({ importer }),
      progress(phase, done, total) {
        if (phase === told.phase && performance.now() - told.at < PROGRESS_EVERY_MS) return;
        told = { phase, at: performance.now() };
        void tell({ progress: { phase, done, total } });
      },
    });
    await tell({ outcome: outcome ?? null });
  }).catch((error: unknown) => tell({ error: messageOf(error) }));
  process.disconnect();
}

/** What the site starts for Admin > Import. */
export const importRunCommand = siteCommand('import-run').argument('<order>').option('--safe-mode').action(run);
