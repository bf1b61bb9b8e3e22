import { readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { LANGUAGE_CODE, type LanguageFile, type Strings } from '@askloom/sdk/contract';
import { Type } from '@sinclair/typebox';
import { messageOf } from '../errors';
import type { Log } from '../log';
import { violationOf } from '../validation';

export const DEFAULT_LANGUAGE = 'en_US';

/** The languages of one folder, by code. A function, so that a language which nobody uses need not be read. */
export type LanguageFiles = Map<string, () => LanguageFile>;

const Tree = Type.Optional(Type.Object({}));
const Outline = Type.Object({
  label: Type.Optional(Type.String({ maxLength: 100 })),
  server: Tree,
  shell: Tree,
  plugins: Type.Optional(Type.Record(Type.String(), Type.Object({}))),
});

/** `base` with the texts of `changes`, key by key. An empty text is one that has yet to be translated. */
export function overlay(base: Strings, changes: Strings): Strings {
  const changed = Object.entries(changes).flatMap(([key, value]): [string, string | Strings][] => {
    if (typeof value === 'string') return value ? [[key, value]] : [];
    const under = base[key];
    return [[key, overlay(typeof under === 'object' ? under : {}, value)]];
  });
  // A text for any number replaces all the plural forms under it, which would otherwise go first.
  const isReplaced = (key: string): boolean => {
    const text = changes[key.replace(/_(zero|one|two|few|many|other)$/, '')];
    return typeof text === 'string' && text !== '';
  };
  const kept = Object.entries(base).filter(([key]) => changes[key] !== undefined || !isReplaced(key));
  return Object.fromEntries([...kept, ...changed]);
}

function ensureTexts(tree: object, prefix: string): void {
  for (const [key, value] of Object.entries(tree) as [string, unknown][]) {
    if (typeof value === 'object' && value) ensureTexts(value, `${prefix}${key}.`);
    else if (typeof value !== 'string') throw new Error(`${prefix}${key} must be a text or an object`);
  }
}

/** Reads the text of a language file, or throws with what is wrong in it. */
export function checkLanguageFile(code: string, text: string): LanguageFile {
  // The browser has its own copy of English, which would disagree with the server's pages.
  if (code === DEFAULT_LANGUAGE) throw new Error('English cannot be changed');
  const content: unknown = JSON.parse(text.trim());
  const violation = violationOf(Outline, content);
  if (violation) throw new Error(violation);
  const { label, server = {}, shell = {}, plugins = {} } = content as LanguageFile;
  ensureTexts({ server, shell, plugins }, '');
  return { label, server, shell, plugins };
}

async function filesIn(folder: string): Promise<[code: string, file: string][]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => new RegExp(`^${LANGUAGE_CODE}\\.json$`).test(name))
    .map((name) => [path.basename(name, '.json'), path.join(folder, name)]);
}

/** The tests have checked these. */
export async function bundledLanguages(folder: string): Promise<LanguageFiles> {
  const files = await filesIn(folder);
  return new Map(files.map(([code, file]) => [code, () => JSON.parse(readFileSync(file, 'utf8')) as LanguageFile]));
}

/** The operator's files. One that is broken is left out, and the log says why. */
export async function ownLanguages(folder: string, bundled: LanguageFiles, log: Log): Promise<LanguageFiles> {
  const languages: LanguageFiles = new Map();
  for (const [code, file] of await filesIn(folder)) {
    try {
      const language = checkLanguageFile(code, await readFile(file, 'utf8'));
      if (!language.label && !bundled.has(code)) log.warn({ file }, 'A new language is offered only if it has a label');
      languages.set(code, () => language);
    } catch (error) {
      log.warn({ file }, `Ignoring a language file: ${messageOf(error)}`);
    }
  }
  return languages;
}
