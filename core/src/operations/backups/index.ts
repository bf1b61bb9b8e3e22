export { restoreBackup } from './restore-backup';
export { backupDownloads, setUpBackups } from './routes';
export { writeBackup } from './write-backup';
