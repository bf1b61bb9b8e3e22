export { assetRoutes, type ShellBuild } from './assets';
export { pageRoutes } from './page-routes';
export { seoSettings, setUpSiteInfo, writeSettings } from './site-info';
