import { api, read } from '../../api/api';

export const tagsApi = api.injectEndpoints({
  endpoints: (build) => ({
    tags: read(build, 'GET tags/page', { tags: ['Viewer', 'Tags'] }),
    tag: read(build, 'GET tag', { tags: ['Viewer', 'Tags'] }),
  }),
});
