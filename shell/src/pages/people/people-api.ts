import { api, read } from '../../runtime/api';

const quiet = { quiet: true };

export const peopleApi = api.injectEndpoints({
  endpoints: (build) => ({
    ranking: read(build, 'GET user/ranking'),
    members: read(build, 'GET user/page'),
    profile: read(build, 'GET personal/user/info'),
    centerLinks: read(build, 'GET user-center/personal/branding', quiet),
    privilegeList: read(build, 'GET user/privileges', quiet),
    topPosts: read(build, 'GET personal/qa/top', quiet),
    answersBy: read(build, 'GET personal/answer/page', quiet),
    questionsBy: read(build, 'GET personal/question/page', quiet),
    commentsBy: read(build, 'GET personal/comment/page', quiet),
    gainsOf: read(build, 'GET personal/rank/page', quiet),
    ownBookmarks: read(build, 'GET personal/collection/page', { tags: ['Viewer', 'Thread'], quiet: true }),
    ownVotes: read(build, 'GET personal/vote/page', quiet),
  }),
});
