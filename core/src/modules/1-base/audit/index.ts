export { changeSettings } from './change-settings';
export { audit, type AuditAction, auditEntries } from './entries';
