export { checkLanguageFile, DEFAULT_LANGUAGE, type LanguageFiles, overlay } from './files';
export type { Translate } from './language';
export { type Languages, loadLanguages } from './languages';
