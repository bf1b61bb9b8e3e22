import { CLOSE_REASONS, DUPLICATE_REASON, LIMITS } from '@askloom/sdk/contract';
import { addressOf, type Site } from '../../../modules/1-base/site';
import type { Question } from '../../../modules/3-content/questions';
import { pathOfPost } from '../../../modules/7-web/old-addresses';
import type { ImportedEvent, Version } from '../batch';
import type { Report } from '../report';
import { fitThread } from './fit';
import { timeOf } from './read-records';
import type { Surroundings } from './surroundings';
import type { Staged } from './tables';

type Editable = Staged<'question'> | Staged<'article'> | Staged<'answer'>;

async function fitted(post: Editable, given: Version, around: Surroundings, report?: Report): Promise<Version> {
  const markdown = await around.rewrite(given.markdown ?? '');
  return post.type === 'answer' ? { markdown } : fitThread({ ...given, markdown }, report);
}

/** A post as it is now, and its revisions, which end in that. */
export async function historyOf(
  post: Editable,
  revisions: Staged<'revision'>[],
  origin: Pick<ImportedEvent, 'actorId' | 'createdAt'>,
  around: Surroundings,
  report: Report,
): Promise<{ present: Version; events: ImportedEvent[] }> {
  let given: Version =
    post.type === 'answer' ? { markdown: post.body } : { title: post.title, tags: post.tags, markdown: post.body };
  const present = await fitted(post, given, around, report);
  const first: ImportedEvent = { kind: post.type === 'answer' ? 'answered' : 'asked', ...origin, version: present };
  const events = [first];
  const lastTime = (): number => events.at(-1)?.createdAt ?? 0;

  for (const [index, revision] of revisions.entries()) {
    const { title = given.title, tags = given.tags, body: markdown = given.markdown, summary = '' } = revision;
    given = { title, tags, markdown };
    const version = await fitted(post, given, around);
    const note = Array.from(summary).slice(0, LIMITS.editSummary.max).join('');
    if (index === 0) first.version = version;
    else
      events.push({
        kind: 'edited',
        actorId: around.authorOf(revision),
        createdAt: Math.max(revision.entry.createdAt, lastTime()),
        note,
        version,
      });
  }

  const editedAt = timeOf(post.edited_at);
  // Tags also change without an edit, as when two are merged.
  const last = events.at(-1)?.version;
  const isUntold =
    revisions.length === 0 ? editedAt > 0 : last?.title !== present.title || last?.markdown !== present.markdown;
  if (isUntold)
    events.push({
      kind: 'edited',
      actorId: around.member(post.editor) ?? origin.actorId,
      createdAt: Math.max(editedAt, lastTime()),
      version: present,
    });
  return { present, events };
}

/** Undefined for a thread that is open. */
export function closureOf(
  site: Site,
  thread: Staged<'question'> | Staged<'article'>,
  createdAt: number,
  around: Surroundings,
): Pick<Question, 'closedAt' | 'closeReason' | 'closeNote'> | undefined {
  const { closed_at: time, close_reason: reason, close_note: note = '' } = thread;
  const original = around.post(thread.duplicate_of);
  if (!time && !reason && thread.duplicate_of === undefined) return undefined;
  const closedAt = timeOf(time) || createdAt;
  if (original)
    return {
      closedAt,
      closeReason: DUPLICATE_REASON,
      closeNote: addressOf(site, pathOfPost({ question: original.question })),
    };
  if (reason === 'duplicate' && URL.canParse(note)) return { closedAt, closeReason: DUPLICATE_REASON, closeNote: note };
  const key = reason === 'off_topic' || reason === 'unclear' ? reason : note && 'other';
  return { closedAt, closeReason: key ? CLOSE_REASONS[key] : null, closeNote: note };
}
