export { missingFiles, saveFile, storedPaths } from './files';
export { uploads } from './model';
export { setUpUploads, uploadFiles } from './routes';
export { ATTACHMENTS } from './upload-file';
