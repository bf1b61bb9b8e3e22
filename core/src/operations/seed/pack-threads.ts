import { MINUTE } from '../../kernel/clock';
import { insertAll, loaded, type NewRow, sql, type Tx } from '../../kernel/database';
import { AMOUNTS, ledger, loadReputations } from '../../modules/2-members/reputation';
import { ImportBatch, type ImportedEvent, type Version } from '../import';
import type { GeneratedPost, GeneratedThread } from './generate';

const ANSWER_GAP_MS = 25 * MINUTE;

type Entry = Omit<NewRow<typeof ledger.columns>, 'amount'>;

/** With the floor, and without the daily cap. */
async function book(tx: Tx, entries: Entry[]): Promise<void> {
  const ids = [...new Set(entries.map(({ userId }) => userId))];
  const before = await loadReputations(tx, ids);
  const totals = new Map(before);
  const rows = entries.map((entry) => {
    const total = loaded(totals, entry.userId);
    const amount = Math.max(AMOUNTS[entry.kind], 1 - total);
    totals.set(entry.userId, total + amount);
    return { ...entry, amount };
  });
  await insertAll(tx, ledger, rows);
  const gains = JSON.stringify(Object.fromEntries(ids.map((id) => [id, loaded(totals, id) - loaded(before, id)])));
  const pairs = tx.dialect === 'postgres' ? sql`json_each_text(${gains})` : sql`json_each(${gains})`;
  await tx.query(
    sql`UPDATE reputations SET total = total + CAST(gain.value AS INTEGER) FROM ${pairs} AS gain WHERE user_id = CAST(gain.key AS INTEGER)`,
  );
}

/** Their posts take the keys after `lastKey`. */
export function packThreads(
  threads: (GeneratedThread & { at: number })[],
  memberIds: number[],
  lastKey: number,
): ImportBatch {
  const batch = new ImportBatch();
  const entries: Entry[] = [];
  const idOf = (member: number): number => memberIds[member] as number;

  /** Packs a post's votes, and returns its row and its timeline. */
  const unpack = (
    type: 'question' | 'answer',
    post: GeneratedPost,
    createdAt: number,
    version: Version,
  ): [{ id: number; authorId: number; status: 'normal'; createdAt: number }, ImportedEvent[]] => {
    const [id, authorId] = [(lastKey += 1), idOf(post.author)];
    const events: ImportedEvent[] = [
      { kind: type === 'question' ? 'asked' : 'answered', actorId: authorId, createdAt, version },
    ];
    for (const [voter, value] of post.votes) {
      const cause = { actorId: idOf(voter), createdAt };
      batch.add('votes', { objectType: type, objectId: id, userId: cause.actorId, value, createdAt });
      events.push({ ...cause, kind: value > 0 ? 'upvote' : 'downvote' });
      entries.push({ ...cause, postId: id, userId: authorId, kind: value > 0 ? 'voted_up' : 'voted_down' });
      if (value < 0 && type === 'answer')
        entries.push({ ...cause, postId: id, userId: cause.actorId, kind: 'voting_down' });
    }
    return [{ id, authorId, status: 'normal', createdAt }, events];
  };

  for (const { at, title, tags, views, question, answers, acceptedIndex } of threads) {
    const [asked, history] = unpack('question', question, at, { title, tags, markdown: question.markdown });
    for (const slug of tags.filter((one) => !batch.tags.some((tag) => tag.slug === one))) {
      const created: ImportedEvent = {
        kind: 'created',
        actorId: asked.authorId,
        createdAt: at,
        version: { title: slug, slug },
      };
      batch.addTag({ slug, name: slug, markdown: '', createdAt: at, events: [created] });
    }
    const acceptedAnswerId = acceptedIndex === undefined ? null : asked.id + 1 + acceptedIndex;
    const activeAt = at + answers.length * ANSWER_GAP_MS;
    batch.addQuestion(
      { ...asked, title, tags, viewCount: views, activeAt, acceptedAnswerId },
      { markdown: question.markdown },
      history,
    );

    for (const [index, { markdown, ...post }] of answers.entries()) {
      const [answer, events] = unpack('answer', { ...post, markdown }, at + (index + 1) * ANSWER_GAP_MS, { markdown });
      const cause = { actorId: asked.authorId, createdAt: answer.createdAt };
      if (index === acceptedIndex) events.push({ ...cause, kind: 'accept' });
      if (index === acceptedIndex && answer.authorId !== asked.authorId) {
        entries.push({ ...cause, postId: answer.id, userId: answer.authorId, kind: 'accepted' });
        entries.push({ ...cause, postId: answer.id, userId: asked.authorId, kind: 'accepting' });
      }
      batch.addAnswer({ ...answer, questionId: asked.id }, { markdown }, events);
    }
  }
  batch.after.push((tx) => book(tx, entries));
  return batch;
}
