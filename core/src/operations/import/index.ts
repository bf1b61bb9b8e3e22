export { answerSource } from './answer/source';
export { runImport, type Outcome } from './run-import';
export type { Source, Progress } from './source';
export { stackExchangeSource } from './stack-exchange/source';
export { Cargo, type ImportedEvent, type Version } from './batch';
export { renderCargo, storeCargo } from './store-batch';
