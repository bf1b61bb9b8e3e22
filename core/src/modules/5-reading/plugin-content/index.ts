export { indexedPosts, setUpPluginContent } from './services';
