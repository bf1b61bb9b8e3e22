export { missingFiles } from './files';
export { setUpUploads, uploadFiles } from './routes';
