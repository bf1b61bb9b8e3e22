import { api, read, write } from '../../runtime/api';

const ofTags = { tags: ['Viewer', 'Tags'] } satisfies Parameters<typeof read>[2];
const invalidates = { tags: ['Tags'] } satisfies Parameters<typeof write>[2];

export const tagsApi = api.injectEndpoints({
  endpoints: (build) => ({
    tags: read(build, 'GET tags/page', ofTags),
    tag: read(build, 'GET tag', ofTags),
    synonyms: read(build, 'GET tag/synonyms', { ...ofTags, quiet: true }),
    setSynonyms: write(build, 'PUT tag/synonym', invalidates),
    mergeTag: write(build, 'POST tag/merge', invalidates),
    deleteTag: write(build, 'DELETE tag', invalidates),
    recoverTag: write(build, 'POST tag/recover', invalidates),
  }),
});
