import { createWriteStream, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Importer, openImportSource, type ServerPlugin } from '@askloom/sdk/server';
import type { Progress } from '../source';
import type { Task } from './tasks';

const WRITE_CHARACTERS = 64 * 1024;

function importerIn(serverFile: string): Importer {
  const { default: plugin } = createRequire(serverFile)(serverFile) as { default?: ServerPlugin };
  if (!plugin?.importer) throw new Error('The server half has no "importer", which its manifest needs');
  return plugin.importer;
}

export async function recognize({ source, serverFile }: Extract<Task, { kind: 'recognize' }>): Promise<boolean> {
  return importerIn(serverFile).recognizes(await openImportSource(source.path, { name: source.name }));
}

/** Writes the importer's records as JSON Lines. */
export async function convert(task: Extract<Task, { kind: 'convert' }>, progress: Progress): Promise<void> {
  let reading = { file: task.source.name, done: 0, size: 0 };
  const tell = (): void => progress(`Converting ${reading.file}`, reading.done, reading.size);
  const source = await openImportSource(task.source.path, {
    name: task.source.name,
    onRead(file, done) {
      const isSame = file === reading.file && reading.size > 0;
      reading = { file, done, size: isSame ? reading.size : statSync(path.join(source.root, file)).size };
      tell();
    },
  });

  async function* lines(): AsyncGenerator<string> {
    let text = '';
    for await (const record of importerIn(task.serverFile).convert(source, task.options)) {
      text += `${JSON.stringify(record)}\n`;
      if (text.length < WRITE_CHARACTERS) continue;
      yield text;
      text = '';
      tell();
    }
    yield text;
  }
  await pipeline(lines(), createWriteStream(task.into));
}
