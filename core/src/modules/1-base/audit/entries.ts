import type { AuditArea } from '@askloom/sdk/contract';
import { column, defineTable, insertAll, type RowOf, type Tx } from '../../../kernel/database';
import type { Site } from '../site';

/** The log only grows, and no call changes it. */
export const auditEntries = defineTable('audit_entries', {
  id: column.generatedKey,
  /** Null for the command line. */
  actorId: column.nullable(column.integer),
  area: column.word<AuditArea>(),
  action: column.word<AuditAction>(),
  /** Whom it concerned. */
  userId: column.nullable(column.integer),
  postId: column.nullable(column.integer),
  /** What it was done to, as that was called then. */
  label: column.text,
  detail: column.text,
  createdAt: column.time,
});

type AuditEntry = RowOf<typeof auditEntries>;

/** Each is also the key of its wording, after `audit.`. */
export type AuditAction = `${AuditArea}.${string}`;

const areaOf = (action: AuditAction): AuditArea => action.split('.')[0] as AuditArea;

type AuditDetails = Partial<Pick<AuditEntry, 'userId' | 'postId' | 'label' | 'detail'>>;

/** Called in the transaction of what it tells of, so that nothing is done without its entry. */
export async function audit(
  site: Site,
  tx: Tx,
  actorId: number | null,
  action: AuditAction,
  { label = '', detail = '', ...about }: AuditDetails = {},
): Promise<void> {
  const area = areaOf(action);
  await tx.insert(auditEntries, { ...about, actorId, area, action, label, detail, createdAt: site.clock() });
}

/** One entry for each of the members whom one action concerned. */
export async function auditAll(
  site: Site,
  tx: Tx,
  actorId: number,
  action: AuditAction,
  userIds: number[],
  label: string,
): Promise<void> {
  const entry = { actorId, area: areaOf(action), action, label, detail: '', createdAt: site.clock() };
  await insertAll(
    tx,
    auditEntries,
    userIds.map((userId) => ({ ...entry, userId })),
  );
}
