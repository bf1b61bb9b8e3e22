export { hasAllowedDomain, readDomains } from './email-domains';
export type { HeldInvite } from './held-invite';
export { browserLanguage, chosenLanguage, ensureOffered, newcomersLanguage, NO_CHOICE, siteLanguage } from './language';
export { isShutOutOf } from './maintenance';
export { robotsText } from './robots';
export { setUpSite } from './routes';
export { DEFAULT_COLOUR, type SettingGroups } from './setting-groups';
export { hasSettings } from './settings';
export { addressOf, createSite, type Release, type SetUp, type Site } from './site';
