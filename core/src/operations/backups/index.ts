export { restoreBackup } from './restore-backup';
export { backupDownloads, setUpBackups } from './routes';
export { writeBackup, type Release } from './write-backup';
