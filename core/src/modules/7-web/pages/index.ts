export { assetRoutes, ownAssetRoutes, type ShellBuild } from './assets';
export { crawlerRoutes } from './crawler-routes';
export { pageRoutes } from './page-routes';
export * from './site-info';
export { apiReferenceRoutes } from './api-reference';
