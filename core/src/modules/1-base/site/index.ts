export { isShutOutOf } from './maintenance';
export { robotsText } from './robots';
export { setUpSite } from './routes';
export { hasSettings, Settings } from './settings';
export { DEFAULT_COLOUR, type SettingGroups } from './setting-groups';
export { addressOf, createSite, type Site } from './site';
