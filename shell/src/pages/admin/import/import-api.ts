import type { Reply } from '@askloom/sdk/contract';
import { api, read, write } from '../../../runtime/api';

export type Importer = Reply<'GET admin/imports'>['importers'][number];

export const importApi = api.injectEndpoints({
  endpoints: (build) => ({
    imports: read(build, 'GET admin/imports', { tags: ['Settings'] }),
    checkImport: write(build, 'POST admin/import/check', { tags: ['Settings'] }),
    startImport: write(build, 'POST admin/import/start', { tags: ['Settings'], quiet: true }),
    discardImport: write(build, 'DELETE admin/import', { tags: ['Settings'] }),
  }),
});
