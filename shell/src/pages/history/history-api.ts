import { api, read, write } from '../../runtime/api';

export const historyApi = api.injectEndpoints({
  endpoints: (build) => ({
    timeline: read(build, 'GET activity/timeline', { tags: ['Viewer', 'Thread'], quiet: true }),
    comparison: read(build, 'GET activity/timeline/detail', { quiet: true }),
    rollBack: write(build, 'POST revisions/rollback', { tags: ['Thread', 'Tags'], quiet: true }),
  }),
});
