import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ArchiveRecord } from '@askloom/sdk/contract';
import { startSite } from '@askloom/sdk/testing';
import { escapeHtml } from '../core/src/kernel/html';
import { generateThread } from '../core/src/operations/seed/generate';
import { familyOf, memoryMbOf } from './processes';

const WHEN = 'CreationDate="2020-01-02T03:04:05.678"';
const attribute = (text: string): string => escapeHtml(text).replaceAll('\n', '&#xA;');

function* rowsOf(name: string, posts: number): Generator<string> {
  const members = posts / 20;
  if (name === 'Users')
    for (let id = 1; id <= members; id += 1)
      yield `<row Id="${id}" ${WHEN} DisplayName="Member ${id}" Reputation="11" />`;
  for (let [number, id] = [0, 1]; name !== 'Users' && id <= posts; number += 1) {
    const { title, tags, question, answers } = generateThread(number, members);
    const questionId = id;
    for (const { author, markdown } of [question, ...answers]) {
      const kind =
        id === questionId
          ? `PostTypeId="1" Title="${attribute(title)}" Tags="|${tags.join('|')}|"`
          : `PostTypeId="2" ParentId="${questionId}"`;
      const about = `Id="${id}" ${WHEN} PostId="${id}" UserId="${author + 1}"`;
      if (name === 'Posts')
        yield `<row Id="${id}" ${WHEN} ${kind} Score="1" OwnerUserId="${author + 1}" Body="${attribute(`<p>${escapeHtml(markdown)}</p>`)}" />`;
      if (name === 'PostHistory') yield `<row ${about} PostHistoryTypeId="2" Text="${attribute(markdown)}" />`;
      if (name === 'Comments' && id === questionId) yield `<row ${about} Text="Which version is this?" />`;
      id += 1;
    }
  }
}

async function writeDump(dir: string, posts: number): Promise<void> {
  for (const name of ['Users', 'Posts', 'PostHistory', 'Comments']) {
    function* lines(): Generator<string> {
      yield `<${name.toLowerCase()}>\n`;
      for (const row of rowsOf(name, posts)) yield `${row}\n`;
      yield `</${name.toLowerCase()}>\n`;
    }
    await pipeline(lines(), createWriteStream(path.join(dir, `${name}.xml`)));
  }
}

/** The same content as the dump's. */
function* recordsOf(posts: number): Generator<ArchiveRecord> {
  const [members, time] = [posts / 20, { created_at: '2020-01-02T03:04:05.678' }];
  yield { type: 'archive', version: 1 };
  for (let id = 0; id < members; id += 1) yield { type: 'member', id, name: `Member ${id}`, reputation: 11, ...time };
  for (let [number, id] = [0, 1]; id <= posts; number += 1) {
    const { title, tags, question, answers } = generateThread(number, members);
    const [questionId, { author, markdown: body }] = [id++, question];
    yield { type: 'question', id: questionId, title, tags, body, author, score: 1, ...time };
    yield { type: 'comment', id: `c${questionId}`, post: questionId, body: 'Which version is this?', author, ...time };
    for (const answer of answers)
      yield {
        type: 'answer',
        id: id++,
        question: questionId,
        body: answer.markdown,
        author: answer.author,
        score: 1,
        ...time,
      };
  }
}

async function writeArchive(dir: string, posts: number): Promise<void> {
  function* lines(): Generator<string> {
    for (const record of recordsOf(posts)) yield `${JSON.stringify(record)}\n`;
  }
  await pipeline(lines(), createWriteStream(path.join(dir, 'site.jsonl')));
}

export const WRITERS = { archive: writeArchive, 'stack-exchange': writeDump };

/** Imports a generated source of each size, and prints the time and the most memory that it took. */
export async function benchImporting(format: keyof typeof WRITERS, sizes: number[]): Promise<void> {
  for (const posts of sizes) {
    const [site, dir] = await Promise.all([startSite(), mkdtemp(path.join(tmpdir(), 'askloom-dump-'))]);
    try {
      await Promise.all([site.stop(), WRITERS[format](dir, posts)]);
      const startedAt = performance.now();
      const child = spawn(
        process.execPath,
        [process.env.ASKLOOM_BIN ?? '', 'import', format, dir, '--data', site.dataDir],
        { stdio: ['ignore', 'ignore', 'inherit'] },
      );
      let memory = 0;
      const watch = setInterval(() => (memory = Math.max(memory, memoryMbOf(familyOf(child.pid ?? 0)))), 500);
      const [code] = (await once(child, 'close').finally(() => clearInterval(watch))) as [number];
      if (code !== 0) throw new Error('The import failed');
      const seconds = (performance.now() - startedAt) / 1000;
      console.log(
        `${posts} posts: ${seconds.toFixed(0)} s, ${((seconds / posts) * 1000).toFixed(2)} ms a post, at most ${Math.round(memory)} MB`,
      );
    } finally {
      await Promise.all([site.dispose(), rm(dir, { recursive: true })]);
    }
  }
}
