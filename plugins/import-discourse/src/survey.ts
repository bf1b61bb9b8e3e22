import { ImportError } from '@askloom/sdk/server';
import type { Dump } from './dump';
import { Forum, type Survey } from './forum';
import { memberSurvey } from './members';
import { revisionSurvey } from './revisions';
import { spaceSurvey } from './spaces';
import { tagSurvey } from './tags';
import { threadSurvey } from './threads';
import { uploadSurvey } from './uploads';

/** Without the last two of these, nothing would say what is private. */
const REQUIRED = ['users', 'topics', 'posts', 'categories', 'site_settings'];

const SURVEY: Survey = {
  site_settings: (row, { settings }) => settings.set(row.text('name'), row.text('value')),
  backup_metadata: (row, { metadata }) => metadata.set(row.text('name'), row.text('value')),
  ...{ ...memberSurvey, ...spaceSurvey, ...threadSurvey, ...revisionSurvey, ...tagSurvey, ...uploadSurvey },
};

/** The first pass, which also proves the dump whole. */
export async function survey(dump: Dump): Promise<Forum> {
  const forum = new Forum();
  for await (const rows of dump.rows(Object.keys(SURVEY), forum.rowCounts)) {
    for (const row of rows) SURVEY[row.table]?.(row, forum);
  }
  const missing = REQUIRED.filter((table) => !forum.rowCounts.has(table));
  if (missing.length > 0) {
    throw new ImportError(
      `${dump.name} is no whole dump of Discourse: it has no COPY block for ${missing.join(', ')}.`,
    );
  }
  return forum;
}
