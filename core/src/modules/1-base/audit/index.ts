export { changeSettings } from './change-settings';
export { audit, type AuditAction, auditAll, auditEntries } from './entries';
