import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { newFolder } from './dumps';

/** Writes records as an archive, after a header with these keys. A string is a line as it is. */
export async function writeRecords(records, header = {}) {
  const file = path.join(await newFolder(), 'site.jsonl');
  const lines = [{ type: 'archive', version: 1, ...header }, ...records];
  await writeFile(file, lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join(''));
  return file;
}

/** Requests a path as a member's browser would, or a visitor's, and follows no redirect. */
export async function visit(site, client, address) {
  const token = client && (await client.call('GET user/info')).visit_token;
  return fetch(new URL(address, site.url), { redirect: 'manual', headers: token ? { Cookie: `visit=${token}` } : {} });
}
