import { api, read } from '../../runtime/api';

/** A queue's page holds another item after every decision, so none is kept. */
const queue = { tags: ['Viewer', 'Review'] } satisfies Parameters<typeof read>[2];

export const reviewApi = api.injectEndpoints({
  endpoints: (build) => ({
    queues: read(build, 'GET reviewing/type', queue),
    queuedPosts: read(build, 'GET review/pending/post/page', queue),
    flaggedPosts: read(build, 'GET report/unreviewed/post', queue),
    suggestedEdits: read(build, 'GET revisions/unreviewed', queue),
    flaggedUsers: read(build, 'GET report/unreviewed/user', queue),
    queuedUsers: read(build, 'GET review/pending/user/page', queue),
  }),
});
