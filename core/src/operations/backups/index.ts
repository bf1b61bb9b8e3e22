export { restoreBackup } from './restore-backup';
export { backupDownloads, setUpBackups } from './routes';
export { type Release, writeBackup } from './write-backup';
