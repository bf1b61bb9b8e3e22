import { type Static, Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { Nullable, OneOf, Serial, Text, TextUpTo, Time } from '../shapes/primitives';

// An import can make admins, and a report can name members, so no API token has a part in one.
const admins = { access: 'admin', scope: 'none' } as const;

const Counts = Type.Array(Type.Object({ what: Type.String(), count: Type.Integer() }));

const Options = Type.Record(Type.String(), TextUpTo(500), {
  maxProperties: 10,
  description: "The importer's, by name",
});

const ImportRun = Type.Object({
  id: Serial,
  name: Type.String(),
  bytes: Type.Integer(),
  received: Type.Integer(),
  status: OneOf(['uploading', 'checking', 'unrecognized', 'ready', 'importing', 'failed', 'done', 'stopped']),
  importer: Type.String({ description: 'Its name, or empty until one has recognized the file' }),
  options: Options,
  is_confirmed: Type.Boolean({ description: 'Some of it may be in the site' }),
  progress: Nullable(Type.Object({ phase: Type.String(), done: Type.Number(), total: Type.Number() })),
  report: Nullable(
    Type.Object({
      is_dry_run: Type.Boolean(),
      is_repeat: Type.Boolean({ description: 'The site had this source already' }),
      imported: Counts,
      fitted: Counts,
      skipped: Counts,
      notes: Type.Array(Type.String()),
    }),
  ),
  error: Type.String(),
  updated_at: Time,
});

/** A file that an admin has uploaded, and how far its import has come. */
export type ImportRun = Static<typeof ImportRun>;

const Described = { name: Type.String(), title: Type.String(), description: Type.String() };

const WithOptions = Type.Object({ id: Serial, options: Type.Optional(Options) });

export const adminImportCalls = defineCalls({
  'GET admin/imports': {
    summary: 'The importers, the import that is under way, and the last 20, newest first',
    ...admins,
    reply: Type.Object({
      importers: Type.Array(
        Type.Object({
          ...Described,
          options: Type.Array(Type.Object({ ...Described, format: OneOf(['text', 'url', 'time-zone']) })),
        }),
      ),
      current: Nullable(ImportRun),
      past: Type.Array(ImportRun),
    }),
  },
  'POST admin/import': {
    summary: 'Begin to upload a file to import, or go on with the same one',
    ...admins,
    input: Type.Object({
      name: Text({ min: 1, max: 255 }),
      bytes: Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER }),
      version: Type.Optional(
        Type.String({ maxLength: 100, description: 'Tells two files of one name and size apart' }),
      ),
    }),
    reply: ImportRun,
  },
  'POST admin/import/piece': {
    summary: 'Add a piece to the upload, unless its offset is not `received`. The last one starts a dry run',
    ...admins,
    upload: { maxBytes: 8 * 2 ** 20 },
    input: Type.Object({ id: Serial, offset: Serial }),
    reply: ImportRun,
  },
  'POST admin/import/check': { summary: 'Repeat the dry run', ...admins, input: WithOptions },
  'POST admin/import/start': {
    summary: 'Import the file, or go on after a failure; needs a login of the last 15 minutes',
    ...admins,
    input: WithOptions,
  },
  'DELETE admin/import': {
    summary: 'Stop an import and delete its file. What it has added stays',
    ...admins,
    input: Type.Object({ id: Serial }),
  },
});
