export { indexedPostIds, setUpPluginContent } from './services';
