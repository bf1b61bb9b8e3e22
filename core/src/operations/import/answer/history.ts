import { MINUTE } from '../../../kernel/clock';
import { type RowOf, sql } from '../../../kernel/database';
import { type ImportedEvent, slugFrom, type Version } from '../batch';
import type { AnswerContext } from './members';
import { listIn, objectIn, oldActivities, oldRevisions } from './tables';

type OldActivity = RowOf<typeof oldActivities>;

interface OldSnapshot {
  OriginalText: unknown;
  Title: unknown;
  DisplayName: unknown;
  SlugName: unknown;
  LastEditUserID: unknown;
  tags: unknown;
}

const [FIRST, WAITING, APPLIED] = [0, 1, 2];

/** By the part of an activity's key after its type. The rest of a timeline follows from revisions and comments. */
const KINDS: Record<string, ImportedEvent['kind'] | undefined> = {
  closed: 'closed',
  reopened: 'reopened',
  deleted: 'deleted',
  undeleted: 'undeleted',
  pin: 'pin',
  unpin: 'unpin',
  show: 'show',
  hide: 'hide',
  accepted: 'accept',
  vote_up: 'upvote',
  vote_down: 'downvote',
};

const textOr = (value: unknown, otherwise?: string): string | undefined =>
  typeof value === 'string' ? value : otherwise;

export function tagsInRevision({ content }: RowOf<typeof oldRevisions>): string[] {
  return listIn<OldSnapshot>(objectIn<OldSnapshot>(content).tags).flatMap(({ SlugName: slug }) =>
    typeof slug === 'string' ? slugFrom(slug) : [],
  );
}

function eventOf({ kind: key, userId, triggerUserId, createdAt }: OldActivity): ImportedEvent[] {
  const kind = key === 'edit.accepted' ? undefined : KINDS[key.replace(/^\w+\./, '')];
  return kind ? [{ kind, actorId: kind.endsWith('vote') ? userId : triggerUserId || userId, createdAt }] : [];
}

/** Loads the histories of some questions, answers or tags. */
export class Histories {
  private constructor(
    private readonly context: AnswerContext,
    readonly revisionsOf: (id: number) => RowOf<typeof oldRevisions>[],
    readonly activitiesOf: (id: number) => OldActivity[],
  ) {}

  static async load(context: AnswerContext, ids: number[]): Promise<Histories> {
    const { staging } = context;
    return new Histories(
      context,
      await staging.under(oldRevisions, 'objectId', ids),
      await staging.under(oldActivities, 'objectId', ids),
    );
  }

  /** `tagsMadeAt` gives the tags that a save created, which Answer leaves out of that save's revision. */
  async eventsOf(
    subject: { id: number; userId: number; createdAt: number },
    firstKind: 'asked' | 'answered' | 'created',
    present: Version,
    tagsMadeAt: (time: number) => string[] = () => [],
  ): Promise<ImportedEvent[]> {
    const rows = this.revisionsOf(subject.id);
    const first: ImportedEvent = {
      kind: firstKind,
      actorId: subject.userId,
      createdAt: subject.createdAt,
      version: present,
    };
    const events = [first];
    const suggestion = rows.findLast(({ status }) => status === WAITING);
    for (const row of rows.filter((one) => one.status !== WAITING || one === suggestion)) {
      const saved = objectIn<OldSnapshot>(row.content);
      const version: Version = {
        title: textOr(saved.Title ?? saved.DisplayName, present.title),
        slug: present.slug && slugFrom(textOr(saved.SlugName) || present.slug),
        markdown: this.context.rewrite(textOr(saved.OriginalText, present.markdown) ?? ''),
        tags: [...tagsInRevision(row), ...tagsMadeAt(row.createdAt)],
      };
      // The first revision of a sample post is marked as an applied edit. Older samples have none before a real edit.
      const cameWithPost = row === rows[0] && row.status === APPLIED && row.createdAt - subject.createdAt < MINUTE;
      if ((row.status === FIRST || cameWithPost) && events.length === 1) first.version = version;
      else {
        const actorId = (firstKind === 'asked' && row !== suggestion && (await this.memberIn(saved))) || row.userId;
        events.push({
          kind: 'edited',
          actorId,
          createdAt: row.createdAt,
          note: row.log,
          version,
          isWaiting: row === suggestion,
        });
      }
    }
    return [...events, ...this.activitiesOf(subject.id).flatMap(eventOf)];
  }

  /** A question's revision bears the asker's id, and names the real editor inside. */
  private async memberIn({ LastEditUserID: id }: Partial<OldSnapshot>): Promise<number> {
    return this.context.staging.value(sql`SELECT id FROM user WHERE id = ${Number(id) || 0}`);
  }
}
