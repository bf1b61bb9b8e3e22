import { isUtf8 } from 'node:buffer';
import type { TObject, TSchema } from '@sinclair/typebox';
import express, { type Request, type Response } from 'express';
import multer from 'multer';
import { Refusal } from '../errors';

/** The longest post, with every character escaped, still fits. */
const MAX_BODY_BYTES = 1024 * 1024;
const MAX_DEPTH = 16;

const parseJson = express.json({ limit: MAX_BODY_BYTES });
const parseBytes = express.raw({ limit: MAX_BODY_BYTES, type: () => true });

const malformed = (key: string): Refusal => new Refusal('base.request_format_error', { message: { key } });

/** Neither database can store NUL or half a surrogate pair, so both become U+FFFD here, once. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll('\0', '\uFFFD');
}

/** Also drops keys that are null, which is how some clients leave a field out. */
function cleaned(value: unknown, depth = 0): unknown {
  if (typeof value === 'string') return storable(value);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_DEPTH) throw malformed('validation.too_deep');
  if (Array.isArray(value)) return value.map((item) => cleaned(item, depth + 1));
  const given = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(given.map(([key, item]) => [key, cleaned(item, depth + 1)]));
}

function refusalOfBody(failure: unknown, key: string): Refusal {
  if ((failure as { type?: string }).type !== 'entity.too.large') return malformed(key);
  return new Refusal('base.request_too_large', { values: { limit: MAX_BODY_BYTES / 1024 / 1024 } });
}

export async function readBody(request: Request, response: Response): Promise<unknown> {
  const isEmpty = request.headers['content-length'] === '0';
  if (request.is('json') === false && !isEmpty) throw malformed('validation.not_json');

  const failure = await new Promise<unknown>((resolve) => parseJson(request, response, resolve));
  if (failure) throw refusalOfBody(failure, 'validation.bad_json');
  return cleaned(request.body ?? {});
}

/** A body of any type, exactly as it was sent. */
export async function readText(request: Request, response: Response): Promise<string> {
  const failure = await new Promise<unknown>((resolve) => parseBytes(request, response, resolve));
  if (failure) throw refusalOfBody(failure, 'validation.not_text');
  const bytes = (request.body as Buffer | undefined) ?? Buffer.alloc(0);
  if (!isUtf8(bytes)) throw malformed('validation.not_text');
  return bytes.toString();
}

/** What `readBody` would have made of this JSON. */
export function parseBody(text: string): unknown {
  try {
    return cleaned(JSON.parse(text.trim()));
  } catch (error) {
    throw error instanceof SyntaxError ? malformed('validation.bad_json') : error;
  }
}

/** Reads a multipart form: its fields are returned, and its one file is left in `request.file`. */
export async function readUpload(request: Request, response: Response, maxBytes: number): Promise<unknown> {
  const parse = multer({
    defParamCharset: 'utf8',
    limits: { fileSize: maxBytes, files: 1, fields: 20, fieldSize: 10_000 },
  }).single('file');
  const failure = await new Promise<unknown>((resolve) => void parse(request, response, resolve));
  if (!failure) return cleaned({ ...(request.body as object) });
  if ((failure as { code?: string }).code !== 'LIMIT_FILE_SIZE') throw malformed('validation.bad_upload');
  throw new Refusal('base.request_too_large', { values: { limit: maxBytes / 1024 / 1024 } });
}

/** Text that is not of the wanted type stays text, for validation to refuse. */
function converted(texts: string[], { type }: TSchema): unknown {
  if (type === 'array') return texts;
  const [text = ''] = texts;
  if (type === 'integer' && /^-?\d{1,300}$/.test(text)) return Number(text);
  if (type === 'boolean' && /^(true|false|1|0)$/.test(text)) return text === 'true' || text === '1';
  return text;
}

/** Every key of the query, as text. */
export function readWholeQuery(request: Request): Record<string, string> {
  const given = [...new URL(request.url, 'http://site').searchParams].filter(([, text]) => text !== '');
  return Object.fromEntries(given.reverse().map(([key, text]) => [key, storable(text)]));
}

/** Reads the keys that the schema names. An empty value counts as none, and of repeated ones the first counts. */
export function readQuery(request: Request, schema: TObject): Record<string, unknown> {
  const start = request.url.indexOf('?');
  const given = new URLSearchParams(start < 0 ? '' : request.url.slice(start));
  const query: Record<string, unknown> = {};
  for (const [key, property] of Object.entries(schema.properties)) {
    const texts = given.getAll(key).filter(Boolean).map(storable);
    if (texts.length > 0) query[key] = converted(texts, property);
  }
  return query;
}
