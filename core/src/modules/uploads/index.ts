export { missingFiles, saveFile, storedPaths, uploads } from './files';
export { setUpUploads, uploadFiles } from './routes';
export { ATTACHMENTS } from './upload-file';
