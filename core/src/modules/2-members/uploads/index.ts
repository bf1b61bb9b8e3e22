export { missingFiles, saveFile, storedPaths } from './files';
export { setUpUploads, uploadFiles } from './routes';
export { ATTACHMENTS } from './upload-file';
export { uploads } from './model';
