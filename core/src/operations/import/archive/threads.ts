import { FORMATS, LIMITS } from '@askloom/sdk/contract';
import { isIn, sql } from '../../../kernel/database';
import type { Editors } from '../../../modules/3-content/questions';
import type { ImportBatch, ImportedText } from '../batch';
import type { Step } from '../source';
import { Gains } from './gains';
import { closureOf, historyOf } from './history';
import { timeOf } from './read-records';
import { DEFAULT_SPACE } from './references';
import { type Context, loadSurroundings, type Surroundings } from './surroundings';
import { selectRecords, type Staged } from './tables';

type Thread = Staged<'question'> | Staged<'article'>;
type Post = Thread | Staged<'answer'> | Staged<'comment'>;
type PartType = 'answer' | 'comment' | 'revision' | 'vote' | 'bookmark' | 'follow';

/** A batch has up to so many threads, and ends with the one that takes their questions and answers past this size. */
const BATCH = { threads: 400, characters: 2 ** 19 };
const STATUSES = { published: 'normal', held: 'pending', deleted: 'deleted' } as const;

/** Where in a thread a post is. */
interface Position {
  questionId: number;
  answerId?: number;
  /** For a post that has no time of its own. */
  since: number;
}

class ThreadPacker {
  private readonly gains: Gains;

  constructor(
    private readonly context: Context,
    private readonly batch: ImportBatch,
    private readonly around: Surroundings,
    private readonly keys: Map<string, number>,
    private readonly parts: Map<string, Staged<PartType>[]>,
  ) {
    this.gains = new Gains(batch);
  }

  async pack(thread: Thread): Promise<void> {
    const { around, batch } = this;
    const questionId = this.keyOf(thread);
    const row = this.packPost(thread, { questionId, since: this.context.site.clock() });
    const { authorId, createdAt } = row;
    const { present, events } = await historyOf(
      thread,
      this.under(thread, 'revision'),
      { actorId: authorId, createdAt },
      around,
      batch.report,
    );
    const position = { questionId, since: createdAt };
    await this.packComments(thread, position);

    let [acceptedAnswerId, activeAt]: [number | undefined, number] = [undefined, events.at(-1)?.createdAt ?? 0];
    for (const answer of this.under(thread, 'answer')) {
      const isAccepted =
        thread.type === 'question' &&
        String(thread.accepted_answer) === answer.entry.name &&
        (answer.status ?? 'published') === 'published';
      activeAt = Math.max(activeAt, await this.packAnswer(answer, position, isAccepted ? authorId : undefined));
      if (isAccepted) acceptedAnswerId = this.keyOf(answer);
    }

    const closure = closureOf(this.context.site, thread, createdAt, around);
    batch.addQuestion(
      {
        ...row,
        ...closure,
        status: closure && row.status === 'normal' ? 'closed' : row.status,
        title: present.title ?? '',
        tags: present.tags ?? [],
        spaceId: around.space(thread.space ?? DEFAULT_SPACE),
        isArticle: thread.type === 'article',
        namedEditors: this.editorsOf(thread),
        pinned: thread.pinned,
        unlisted: thread.unlisted,
        viewCount: Math.max(0, thread.views ?? 0),
        activeAt: timeOf(thread.active_at) || activeAt,
        acceptedAnswerId,
      },
      this.textOf(thread, present.markdown ?? '', authorId),
      events,
    );
  }

  /** Returns when it last made its thread active. */
  private async packAnswer(answer: Staged<'answer'>, thread: Position, acceptedBy?: number): Promise<number> {
    const { around, batch } = this;
    const position = { ...thread, answerId: this.keyOf(answer) };
    const row = this.packPost(answer, position);
    const { id, authorId, createdAt, status } = row;
    const { present, events } = await historyOf(
      answer,
      this.under(answer, 'revision'),
      { actorId: authorId, createdAt },
      around,
      batch.report,
    );
    const activeAt = status === 'normal' ? (events.at(-1)?.createdAt ?? 0) : 0;
    if (acceptedBy) {
      events.push({ kind: 'accept', actorId: acceptedBy, createdAt });
      this.gains.accept({ postId: id, actorId: acceptedBy, createdAt }, authorId);
    }
    batch.addAnswer(
      { ...row, questionId: thread.questionId },
      this.textOf(answer, present.markdown ?? '', authorId),
      events,
    );
    await this.packComments(answer, { ...position, since: createdAt });
    return activeAt;
  }

  private async packComments(post: Post, position: Position): Promise<void> {
    const { around, batch } = this;
    const earlier = new Map<string, { id: number; authorId: number }>();
    for (const comment of this.under(post, 'comment')) {
      const row = this.packPost(comment, position);
      const replied = earlier.get(String(comment.reply_to));
      const reply = {
        replyToId: replied?.id,
        replyToUserId: around.member(comment.reply_to_member) ?? replied?.authorId,
      };
      const text = this.textOf(comment, await around.rewrite(comment.body), row.authorId);
      batch.addComment({ ...row, ...reply, postId: this.keyOf(post), questionId: position.questionId }, text);
      earlier.set(comment.entry.name, row);
    }
  }

  /** Packs what any post can have, and returns the columns that all have. */
  private packPost(
    post: Post,
    { questionId, answerId, since }: Position,
  ): { id: number; authorId: number; createdAt: number; status: (typeof STATUSES)[keyof typeof STATUSES] } {
    const { around, batch } = this;
    const [id, authorId, createdAt] = [this.keyOf(post), around.authorOf(post), post.entry.createdAt || since];
    const status = STATUSES[post.status ?? 'published'];
    if (status !== 'normal') batch.report.count(`${post.status} posts, which are not public`);
    if (status === 'pending')
      batch.add('reviewItems', {
        queue: 'queued_post',
        userId: authorId,
        postId: id,
        questionId,
        answerId,
        note: '',
        outcome: 'waiting',
        createdAt,
      });
    const by = ({ member, entry }: Staged<'bookmark' | 'follow'>): { userId: number; createdAt: number } => ({
      userId: around.member(member) as number,
      createdAt: entry.createdAt || createdAt,
    });
    for (const bookmark of this.under(post, 'bookmark'))
      batch.add('bookmarks', { ...by(bookmark), questionId }, 'bookmarks');
    for (const follow of this.under(post, 'follow'))
      batch.add('follows', { ...by(follow), objectType: 'question', objectId: questionId }, 'follows');
    return { id, authorId, createdAt, status };
  }

  /** Packs its votes too, since the score that they do not explain is kept with its text. */
  private textOf(post: Post, markdown: string, authorId: number): ImportedText {
    const { around, batch } = this;
    const [objectType, objectId] = [post.type === 'article' ? 'question' : post.type, this.keyOf(post)] as const;
    const voters = new Set([authorId]);
    let counted = 0;
    for (const { member, value, entry } of this.under(post, 'vote')) {
      const userId = around.member(member) as number;
      if (voters.has(userId) || (objectType === 'comment' && value < 0)) {
        batch.report.leaveOut("votes that are repeated, on the voter's own post, or against a comment");
        continue;
      }
      voters.add(userId);
      counted += value;
      const createdAt = entry.createdAt || post.entry.createdAt || this.context.site.clock();
      batch.add('votes', { objectType, objectId, userId, value, createdAt }, 'votes');
      this.gains.vote({ postId: objectId, actorId: userId, createdAt }, authorId, objectType, value);
    }
    const { score = counted, licence, source_url: sourceUrl = '' } = post;
    return {
      markdown,
      mentions: around.mentionsIn(markdown),
      baseScore: score - counted,
      licence,
      sourceUrl: FORMATS.link(sourceUrl) ? sourceUrl : null,
    };
  }

  private editorsOf(thread: Thread): string | null {
    if (thread.type !== 'article' || !(thread.editors ?? thread.editor_groups)) return null;
    const keysOf = (ids: (string | number)[] = [], keyOf: Surroundings['member'], { max }: { max: number }): number[] =>
      [...new Set(ids.flatMap((id) => keyOf(id) ?? []))].slice(0, max);
    const editors: Editors = {
      userIds: keysOf(thread.editors, this.around.member, LIMITS.editors),
      groupIds: keysOf(thread.editor_groups, this.around.group, LIMITS.editorGroups),
    };
    return JSON.stringify(editors);
  }

  private keyOf({ entry }: Post): number {
    return this.keys.get(entry.name) as number;
  }

  private under<Type extends PartType>({ entry }: Post, type: Type): Staged<Type>[] {
    return this.parts.get(`${type} ${entry.name}`) ?? [];
  }
}

async function packThreads(context: Context, ids: number[], batch: ImportBatch): Promise<void> {
  const { staging, places } = context;
  const posts = await staging.db.values<string>(
    sql`WITH RECURSIVE family AS (
        SELECT id, name FROM posts WHERE id ${isIn(ids)} UNION ALL SELECT posts.id, posts.name FROM family JOIN posts ON posts.parent = family.name)
      SELECT json_group_array(json_array(name, id)) FROM family`,
  );
  const keys = new Map(
    (JSON.parse(posts[0] ?? '[]') as [string, number][]).map(([name, number]) => [name, places.postKey(number)]),
  );
  const threads = await selectRecords<'question' | 'article'>(
    staging,
    sql`JOIN posts ON posts.entry = entries.id WHERE posts.id ${isIn(ids)} ORDER BY posts.id`,
  );
  const rest = await selectRecords<PartType>(
    staging,
    sql`WHERE parent <> '' AND parent ${isIn([...keys.keys()])} AND +type <> 'file'`,
  );
  const parts = new Map<string, Staged<PartType>[]>();
  for (const part of rest.sort((a, b) => a.entry.createdAt - b.entry.createdAt || a.entry.id - b.entry.id)) {
    const key = `${part.type} ${part.entry.parent}`;
    (parts.get(key) ?? parts.set(key, []).get(key))?.push(part);
  }
  const packer = new ThreadPacker(context, batch, await loadSurroundings(context, [...threads, ...rest]), keys, parts);
  for (const thread of threads) await packer.pack(thread);
}

export async function threadsStep(context: Context): Promise<Step> {
  const { staging } = context;
  return {
    name: 'threads',
    total: await staging.value(sql`SELECT count(*) FROM posts WHERE parent = ''`),
    async pack(after, batch) {
      const sizes = await staging.db.tuples<[id: number, size: number]>(
        [sql`id`, sql`size + (SELECT coalesce(sum(size), 0) FROM posts WHERE parent = threads.name)`],
        sql`FROM (SELECT * FROM posts WHERE parent = '' AND id > ${after} ORDER BY id LIMIT ${BATCH.threads}) AS threads`,
      );
      let characters = 0;
      const ids = sizes.filter(([, size]) => (characters += size) - size < BATCH.characters).map(([id]) => id);
      await packThreads(context, ids, batch);
      return ids;
    },
  };
}
