import { api, read } from '../../runtime/api';

export const badgesApi = api.injectEndpoints({
  endpoints: (build) => ({
    badges: read(build, 'GET badges'),
    badge: read(build, 'GET badge', { quiet: true }),
    awards: read(build, 'GET badge/awards/page', { quiet: true }),
    earnedBadges: read(build, 'GET badge/user/awards', { quiet: true }),
    recentBadges: read(build, 'GET badge/user/awards/recent', { quiet: true }),
  }),
});
