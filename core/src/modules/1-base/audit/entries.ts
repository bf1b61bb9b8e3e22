import type { AuditArea } from '@askloom/sdk/contract';
import { column, defineTable, type RowOf, type Tx } from '../../../kernel/database';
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

export type AuditEntry = RowOf<typeof auditEntries>;

/** Each is also the key of its wording, after `audit.`. */
export type AuditAction = `${AuditArea}.${string}`;

type AuditDetails = Partial<Pick<AuditEntry, 'userId' | 'postId' | 'label' | 'detail'>>;

/** Called in the transaction of what it tells of, so that nothing is done without its entry. */
export async function audit(
  site: Site,
  tx: Tx,
  actorId: number | null,
  action: AuditAction,
  { label = '', detail = '', ...about }: AuditDetails = {},
): Promise<void> {
  const area = action.split('.')[0] as AuditArea;
  await tx.insert(auditEntries, { ...about, actorId, area, action, label, detail, createdAt: site.clock() });
}
