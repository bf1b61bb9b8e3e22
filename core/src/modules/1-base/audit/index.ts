export { audit, auditEntries, type AuditAction, type AuditEntry } from './entries';
export { changeSettings } from './change-settings';
