export { checkSite, type Finding } from './check-site';
