export { archiveOf, buildPlugin, writeCatalogue } from './pack';
export { copyFiles } from './copy-files';
export { pluginConfigs } from './plugin-configs';
export { compileWithSwc, type BuildMode, type Lowering } from './swc';
