export { seedSite } from './seed-site';
