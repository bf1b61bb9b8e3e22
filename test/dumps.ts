import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

// Small Stack Exchange dumps, written as the real ones are.

const folders = [];
afterAll(() => Promise.all(folders.map((dir) => rm(dir, { recursive: true, force: true }))));

/** A folder that is removed when the file's tests are over. */
export async function newFolder() {
  const dir = await mkdtemp(path.join(tmpdir(), 'askloom-files-'));
  folders.push(dir);
  return dir;
}

const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\r': '&#xD;', '\n': '&#xA;' };

/** `{{#x1}}` in a value stands for that character reference, as it is. */
const attribute = ([name, value]) =>
  `${name}="${String(value)
    .replace(/[&<>"\r\n]/g, (character) => ENTITIES[character])
    .replace(/\{\{(#\w+)\}\}/g, '&$1;')}"`;

export const WHEN = '2018-02-06T20:19:50.957';

export function xmlOf(name, rows, end = '\r\n') {
  const lines = rows.map(
    (row, index) =>
      `  <row ${Object.entries({ Id: index + 1, CreationDate: WHEN, ...row })
        .map(attribute)
        .join(' ')} />`,
  );
  const root = name.toLowerCase();
  return [
    '\uFEFF<?xml version="1.0" encoding="utf-8"?>',
    '<!-- A comment -->',
    `<${root}>`,
    ...lines,
    `</${root}>`,
  ].join(end);
}

/** Each file is given as its rows, or as its whole content. */
export async function writeDump(files) {
  const dir = await newFolder();
  for (const [name, content] of Object.entries(files))
    await writeFile(
      path.join(dir, `${name}.xml`),
      Array.isArray(content) ? xmlOf(name, content, name === 'Users' ? '\n' : '\r\n') : content,
    );
  return dir;
}
