import assert from 'node:assert/strict';
import type { Manifest } from '../contract';
import { AWKWARD_TEXTS, type Checks } from './conformance-check';
import { eventually } from './eventually';

const PATIENCE_MS = 90_000;

/** Every uploaded file is shown to each importer, so one that claims too much or fails is in the others' way. */
export function importerChecks({ importer }: Manifest): Checks {
  if (!importer) return {};
  return {
    "is offered as an importer, and passes over a file that is nobody's": async ({ admin }) => {
      const { importers } = await admin.call('GET admin/imports');
      assert.ok(
        importers.some(({ name }) => name === importer.name),
        `The site does not offer ${importer.name}`,
      );

      const file = Buffer.concat([Buffer.from([0xff, 0, 0xc3]), Buffer.from(AWKWARD_TEXTS.join('\n'))]);
      const { id } = await admin.call('POST admin/import', { name: 'unknown.bin', bytes: file.length });
      await admin.upload('POST admin/import/piece', file, { id, offset: '0' });
      const run = await eventually(async () => {
        const { current } = await admin.call('GET admin/imports');
        assert.ok(current && current.status !== 'checking', 'The file is still being checked');
        return current;
      }, PATIENCE_MS);
      await admin.call('DELETE admin/import', { id });
      assert.ok(run.status === 'unrecognized', run.error || `The importer ${run.importer} took the file`);
    },
  };
}
