import type { FieldOwner, FieldView } from '@askloom/sdk/contract';
import { api, read } from '../../runtime/api';

export const fieldsApi = api.injectEndpoints({
  endpoints: (build) => ({
    // Saving a plugin's settings, which may define fields, outdates `Site`.
    fields: read(build, 'GET fields', { tags: ['Viewer', 'Plugins', 'Site'], quiet: true }),
  }),
});

const FRESH_SECONDS = 30;

/** The fields that the viewer may come across, in the order in which they are shown, and each name once. */
export function useFields(...types: FieldOwner[]): FieldView[] {
  const { data = [] } = fieldsApi.useFieldsQuery(undefined, { refetchOnMountOrArgChange: FRESH_SECONDS });
  const wanted = data.filter(({ on }) => types.length === 0 || types.includes(on));
  return wanted.filter(({ name }, at) => wanted[at - 1]?.name !== name);
}
