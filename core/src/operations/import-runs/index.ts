export { setUpImportRuns } from './routes';
export { type RunNews, workOnImports } from './work';
