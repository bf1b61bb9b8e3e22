import { api, read, write } from '../../runtime/api';

const invalidates = { tags: ['Thread', 'Tags'] } satisfies Parameters<typeof write>[2];

export const editApi = api.injectEndpoints({
  endpoints: (build) => ({
    editable: read(build, 'GET revisions/edit/check', { quiet: true }),
    editQuestion: write(build, 'PUT question', invalidates),
    editAnswer: write(build, 'PUT answer', invalidates),
    editTag: write(build, 'PUT tag', invalidates),
    createTag: write(build, 'POST tag', invalidates),
  }),
});
