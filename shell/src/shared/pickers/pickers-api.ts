import { api, read } from '../../runtime/api';

export const pickersApi = api.injectEndpoints({
  endpoints: (build) => ({
    tagSuggestions: read(build, 'GET question/tags', { tags: ['Viewer', 'Tags'], quiet: true }),
    namedTags: read(build, 'GET tags', { tags: ['Viewer', 'Tags'], quiet: true }),
    peopleSuggestions: read(build, 'GET user/info/search', { quiet: true }),
    groupSuggestions: read(build, 'GET group/page', { quiet: true }),
  }),
});
