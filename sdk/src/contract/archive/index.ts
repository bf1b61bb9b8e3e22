// The neutral archive: JSON Lines, with a header first and then records in any order.
import { type Static, Type } from '@sinclair/typebox';
import { described } from '../shapes/primitives';
import { answer, article, bookmark, comment, file, follow, question, revision, tag, vote } from './content';
import { maybeId, recordOf, text } from './fields';
import { group, member, membership, space } from './people';

/** The version of the archive's format that this release writes. It reads all earlier ones too. */
export const ARCHIVE_VERSION = 1;

/** How many `urls` and `address_rule` records an archive may have. */
export const OLD_SITE_LIMITS = { urls: 20, rules: 200 } as const;

const archive = recordOf('archive', 'The first line', {
  version: Type.Literal(ARCHIVE_VERSION),
  source: Type.Optional(
    Type.String({
      maxLength: 600,
      description: 'Names the site that it is from, the same in every copy. A site takes each source once',
    }),
  ),
  urls: Type.Optional(
    Type.Array(Type.String({ maxLength: 512 }), {
      maxItems: OLD_SITE_LIMITS.urls,
      description: "What the old site's addresses began with, such as `https://example.org/forum`; the main one first",
    }),
  ),
  private: Type.Optional(Type.Boolean({ description: 'Only members could read the old site' })),
  has_end: Type.Optional(Type.Boolean({ description: 'It has an `end` record, and without that was cut short' })),
  skip_orphans: Type.Optional(
    Type.Boolean({ description: 'A record that needs a missing one is skipped and counted, and is no error' }),
  ),
});

const OldPath = Type.String({ title: 'a path that begins with a slash', pattern: '^/', maxLength: 1000 });

const address = recordOf('address', 'An old address of one thing. It redirects there, and links to it are rewritten', {
  path: described(OldPath, 'What follows one of the `urls`, with a query if that is part of it'),
  post: maybeId('A post of any kind'),
  member: maybeId('A member'),
  space: maybeId('A space'),
  tag: text("A tag's name"),
  file: maybeId('A file'),
});

const address_rule = recordOf('address_rule', 'Other forms of old addresses. The first rule that finds one counts', {
  from: described(
    OldPath,
    'A path, with any values that the query must have. Between slashes, `{name}` takes any part, `{#name}` a number, `*` skips one part and a final `**` any number',
  ),
  to: described(OldPath, "An address record's path, with each `{name}` filled in"),
});

const skipped = recordOf('skipped', 'For the report: what the archive leaves out', {
  what: Type.String({ maxLength: 300, description: 'Follows the count, as in "private messages"' }),
  count: Type.Integer({ minimum: 0 }),
});

const note = recordOf('note', 'For the report: what the admin should know', { text: Type.String({ maxLength: 2000 }) });

const end = recordOf('end', 'The last line, if the header says so', {});

/** The schema of each record of an archive, by its `type`. */
export const ARCHIVE_RECORDS = {
  ...{ archive, member, group, membership, space, tag },
  ...{ question, article, answer, comment, revision, vote, bookmark, follow },
  ...{ file, address, address_rule, skipped, note, end },
};

/** The `type` of a record of an archive. */
export type ArchiveRecordType = keyof typeof ARCHIVE_RECORDS;

/** One line of an archive, of any type or of the given ones. */
export type ArchiveRecord<Name extends ArchiveRecordType = ArchiveRecordType> = Static<(typeof ARCHIVE_RECORDS)[Name]>;

/** How a text in an archive links to one of its records. A tag goes by its name. */
export function archiveLink(kind: 'post' | 'file' | 'member' | 'space' | 'tag', id: string | number): string {
  const encoded = encodeURIComponent(id).replace(/[!'()*~]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `archive:${kind}/${encoded}`;
}
