// The program of an image process. The core sends it one task at a time.
import { readFile } from 'node:fs/promises';
import { startWatchdog } from '../../../../kernel/watchdog';
import { convert } from './convert';
import type { ImageReply, ImageTask } from './tasks';

/** A progressive 48-megapixel photo that has to be turned upright takes about 370. */
const MAX_RESIDENT_MB = 416;
/** A decoder can fill a megabyte each millisecond. */
const CHECK_MS = 10;

async function perform({ image, side }: ImageTask): Promise<void> {
  const result = await convert(typeof image === 'string' ? await readFile(image) : image, side);
  process.send?.({ result, residentMb: process.memoryUsage.rss() / 2 ** 20 } satisfies ImageReply);
}

startWatchdog({ maxResidentMb: MAX_RESIDENT_MB, checkMs: CHECK_MS });
process.on('message', (task: ImageTask) => void perform(task));

// Ctrl-C and service managers signal the whole group, but the core needs this process to finish its requests.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
