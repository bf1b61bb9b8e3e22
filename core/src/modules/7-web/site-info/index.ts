export { legalText, seoSettings, themeSettings, writeSettings } from './present';
export { setUpSiteInfo } from './routes';
