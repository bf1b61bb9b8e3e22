import { isFailure, type MakeCall } from '@askloom/sdk/ui';
import { NO_REPLY } from '../../../runtime/transport';

/** The first passes nginx's default limit of 1 MB. */
const PIECE_BYTES = { least: 2 ** 15, first: 2 ** 19, most: 2 ** 22 };
const QUICK_MS = 2000;
/** Long enough for the site to restart. */
const RETRY = { times: 30, afterMs: 2000 };

const isPassing = (error: unknown): boolean =>
  isFailure(error) && (error.code >= 500 || [NO_REPLY, 413, 429].includes(error.code));

/** Uploads from where the site says. Pieces grow on a fast line, and shrink on a slow one or behind a strict proxy. */
export async function sendFile(call: MakeCall, file: File, onBegun: () => void): Promise<void> {
  const quiet = { quiet: true };
  let run = await call(
    'POST admin/import',
    { name: file.name, bytes: file.size, version: String(file.lastModified) },
    quiet,
  );
  onBegun();

  let { first: size, most: ceiling } = PIECE_BYTES;
  for (let failures = 0; run.status === 'uploading';) {
    const began = performance.now();
    const piece = new File([file.slice(run.received, run.received + size)], 'piece');
    const input = { id: run.id, offset: String(run.received), file: piece };
    try {
      run = await call('POST admin/import/piece', input, quiet);
      failures = 0;
      if (performance.now() - began < QUICK_MS) size = Math.min(ceiling, size * 2);
    } catch (error) {
      if (!isPassing(error) || (failures += 1) > RETRY.times) throw error;
      size = Math.max(PIECE_BYTES.least, size / 2);
      ceiling = Math.max(PIECE_BYTES.first, size);
      await new Promise((resolve) => setTimeout(resolve, RETRY.afterMs));
    }
  }
}
