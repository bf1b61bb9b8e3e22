// What keeps a private source's content private depends on the site that it comes into.
import { sql } from '../../../kernel/database';
import { changeSettings } from '../../../modules/1-base/audit';
import type { Site } from '../../../modules/1-base/site';
import { questions } from '../../../modules/3-content/questions';
import { importPlaces } from '../model';
import type { Report } from '../report';
import { untouchedSamples } from '../samples';
import { singleStep, type Step } from '../source';
import type { Context } from './surroundings';

/** The name of the group, and of the space, that a private source gets on a public site. */
export const ENCLOSURE = { group: 'Imported members', space: 'Imported' };

const NOTES = {
  'close the site':
    'The source was private, so this site now needs a login, and each new sign-up waits for approval. Both are under Admin > Login.',
  'enclose it': `The source was private and this site is not, so only the group "${ENCLOSURE.group}" can read what all its members could. See Admin > Spaces.`,
  'leave it':
    'The source was private. This site needs a login too, so all its members can read what all members of the source could.',
};

type Privacy = keyof typeof NOTES;

async function choose({ db, settings }: Site): Promise<Privacy> {
  const own = (await db.count(questions, sql`status <> 'deleted'`)) - (await untouchedSamples(db)).length;
  if (own === 0) return 'close the site';
  return settings.current.login.login_required ? 'leave it' : 'enclose it';
}

/** An import that resumes keeps to what it chose at first. */
export async function privacyFor(site: Site, source: string, report: Report): Promise<Privacy> {
  const kept = await site.db.find(importPlaces, { source, kind: 'privacy' });
  const privacy = (kept?.place as Privacy | undefined) ?? (await choose(site));
  report.notes.push(NOTES[privacy]);
  return privacy;
}

/** Before any other, so that nothing is ever public. */
export function privacyStep({ site, places }: Context, privacy: Privacy): Step {
  return singleStep('privacy', async (tx) => {
    await places.keep(tx, 'privacy', [['', privacy]]);
    if (privacy === 'close the site')
      await changeSettings(site, tx, null, 'login', { login_required: true, approve_new_members: true });
  });
}
