import { api, read, write } from '../../runtime/api';

/** Lists, threads and the navigation all follow these. */
const changesView = { tags: ['Viewer'] } satisfies Parameters<typeof write>[2];

export const spacesApi = api.injectEndpoints({
  endpoints: (build) => ({
    spaces: read(build, 'GET spaces'),
    space: read(build, 'GET space', { quiet: true }),
    chooseSpace: write(build, 'PUT space/choice', changesView),
    moveQuestion: write(build, 'PUT question/space', changesView),
  }),
});
