/** The numbers by which the wire format knows a post's status. */
export const POST_STATUS = { normal: 1, closed: 2, deleted: 10, pending: 11 } as const;

/** The `reason_type` whose text is the address of an earlier question. */
export const DUPLICATE_REASON = 60;

/** The parts of the site by which the audit log can be filtered. */
export const AUDIT_AREAS = ['posts', 'tags', 'review', 'users', 'groups', 'spaces', 'settings', 'plugins'] as const;
export type AuditArea = (typeof AUDIT_AREAS)[number];
