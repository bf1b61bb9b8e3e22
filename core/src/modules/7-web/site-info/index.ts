export { interfaceSettings, legalText, seoSettings, themeSettings, writeSettings } from './present';
export { setUpSiteInfo } from './routes';
