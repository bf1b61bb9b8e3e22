import { definePlugin } from '@askloom/sdk/server';
import { importer } from './importer';

export default definePlugin({ importer });
