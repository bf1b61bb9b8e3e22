import { api, read } from './api';

/** What every page needs. */
export const siteApi = api.injectEndpoints({
  endpoints: (build) => ({
    siteInfo: read(build, 'GET siteinfo', { tags: ['Site', 'Viewer'], quiet: true }),
    remotes: read(build, 'GET plugin/remotes', { tags: ['Plugins'], quiet: true }),
    currentUser: read(build, 'GET user/info', { tags: [], quiet: true }),
    permissions: read(build, 'GET permission', { quiet: true }),
  }),
});
