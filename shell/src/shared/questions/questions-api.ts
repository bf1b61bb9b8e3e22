import { api, read, write } from '../../runtime/api';

export const questionsApi = api.injectEndpoints({
  endpoints: (build) => ({
    questions: read(build, 'GET question/page', { tags: ['Viewer', 'Tags'] }),
    linkedQuestions: read(build, 'GET question/link', { quiet: true }),
    followTags: write(build, 'PUT follow/tags', { tags: ['Tags'] }),
    hotQuestions: read(build, 'GET question/page', { quiet: true }),
    followedTags: read(build, 'GET tags/following', { tags: ['Viewer', 'Tags'], quiet: true }),
  }),
});
