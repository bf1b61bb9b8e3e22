export { answerSource } from './answer/source';
export { archiveSource } from './archive/source';
export { mendEarlierImports } from './mend-earlier';
export { runImport, type Outcome } from './run-import';
export type { Source, Progress } from './source';
export { stackExchangeSource } from './stack-exchange/source';
export { ImportBatch, type ImportedEvent, type Version } from './batch';
export { renderBatch, storeBatch } from './store-batch';
export { importFile, type FileImport } from './import-file';
