// Spaces, as far as the tests of plugins need them.
import { BUILT_IN_GROUPS } from '@askloom/sdk/contract';

/** A space in which these members may ask. Without `readers`, everyone may. */
export async function addSpace(site, slug, { readers, name = slug } = {}) {
  let group = String(BUILT_IN_GROUPS.everyone);
  if (readers) {
    group = (await site.admin.call('POST admin/group', { name: `Readers of ${slug}` })).id;
    await site.admin.call('PUT admin/group/members', { group_id: group, add: readers.map(({ id }) => id) });
  }
  return site.admin.call('POST admin/space', { slug, name, grants: [{ group_id: group, level: 'ask' }] });
}

export const moveTo = (site, { id }, space) =>
  site.admin.call('PUT question/space', { id, space, confirm_widening: true });
