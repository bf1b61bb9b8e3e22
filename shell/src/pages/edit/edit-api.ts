import { api, read, write } from '../../runtime/api';

const outdates = { tags: ['Thread', 'Tags'] } satisfies Parameters<typeof write>[2];

export const editApi = api.injectEndpoints({
  endpoints: (build) => ({
    editable: read(build, 'GET revisions/edit/check', { quiet: true }),
    editQuestion: write(build, 'PUT question', outdates),
    editAnswer: write(build, 'PUT answer', outdates),
    editTag: write(build, 'PUT tag', outdates),
    createTag: write(build, 'POST tag', outdates),
  }),
});
