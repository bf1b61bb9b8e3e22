import { stat } from 'node:fs/promises';
import path from 'node:path';
import { OperatorError } from '../kernel/errors';

/** Refuses a path that a command could not write to, or would overwrite unasked. `example` is a fitting name. */
export async function ensureWritable(file: string, example: string, force = false): Promise<void> {
  const [existing, folder] = await Promise.all(
    [file, path.dirname(file)].map((name) => stat(name).catch(() => undefined)),
  );
  if (existing?.isDirectory())
    throw new OperatorError(`${file} is a folder. Name a file, such as ${path.join(file, example)}.`);
  if (!folder?.isDirectory()) throw new OperatorError(`There is no folder ${path.dirname(file)}.`);
  if (existing?.size && !force) throw new OperatorError(`${file} exists. To replace it, give --force.`);
}
