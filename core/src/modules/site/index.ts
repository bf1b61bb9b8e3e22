export { robotsText } from './robots';
export { setUpSite } from './routes';
export { hasSettings, Settings } from './settings';
export type { SettingGroups } from './setting-groups';
export { addressOf, createSite, type Site } from './site';
