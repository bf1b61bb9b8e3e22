export { apiReferenceRoutes } from './api-reference';
export { assetRoutes, ownAssetRoutes, type ShellBuild } from './assets';
export { crawlerRoutes } from './crawler-routes';
export { pageRoutes } from './page-routes';
export { stringsRoute } from './strings';
