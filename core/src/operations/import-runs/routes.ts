import { DAY } from '../../kernel/clock';
import { sql } from '../../kernel/database';
import type { Api } from '../../kernel/http';
import type { Site } from '../../modules/1-base/site';
import { checkAgain, discardImport, discardStale, startImport } from './commands';
import { importRuns, IS_OVER } from './model';
import { presentImporters, presentRun } from './present';
import { addPiece, beginUpload } from './upload';

const PAST_SHOWN = 20;
const KEPT_MS = 365 * DAY;

export function setUpImportRuns(site: Site, api: Api): void {
  site.retention.addSweep('imports', (now) => discardStale(site, now));
  site.retention.add({
    table: importRuns,
    key: 'id',
    expired: (now) => sql`${IS_OVER} AND updated_at <= ${now - KEPT_MS}`,
  });

  api.on('GET admin/imports', async ({ language }) => {
    // One statement, so that a run that ends meanwhile is in just one place.
    const runs = (await site.db.select(importRuns, sql`ORDER BY id DESC LIMIT ${PAST_SHOWN + 1}`)).map(presentRun);
    const past = runs.filter(({ status }) => status === 'done' || status === 'stopped');
    return {
      importers: presentImporters(site, language),
      current: runs.find((run) => !past.includes(run)) ?? null,
      past: past.slice(0, PAST_SHOWN),
    };
  });

  api.on('POST admin/import', async ({ viewer, input }) => presentRun(await beginUpload(site, viewer.id, input)));
  api.on('POST admin/import/piece', async ({ input, file }) =>
    presentRun(await addPiece(site, input.id, Number(input.offset), file)),
  );
  api.on('POST admin/import/check', ({ viewer, input }) => checkAgain(site, viewer.id, input));
  api.on('POST admin/import/start', ({ viewer, input }) => startImport(site, viewer, input));
  api.on('DELETE admin/import', ({ viewer, input }) => discardImport(site, viewer.id, input.id));
}
