export { writeArchive } from './write-archive';
