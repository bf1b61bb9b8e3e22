export { autoInstall } from './auto-install';
export { isForeign, isInstalled } from './database-state';
export { Installer } from './installer';
export { wizardRoutes } from './wizard-routes';
