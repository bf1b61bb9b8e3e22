// The addresses of the sites that were imported into this one.
import type { SetUp } from '../../1-base/site';
import { oldAddresses } from './model';

export { followOldAddress, pathOfPost } from './follow';
export { loadOldSites, type OldAddress, oldAddresses, oldSites } from './model';
export { addressKey, OldSite, type Rule } from './old-site';
export { oldUploadRoutes } from './upload-routes';

export const setUpOldAddresses: SetUp = (site) =>
  // The address of a profile holds its owner's name.
  site.memberData.add({ name: 'old-addresses', erase: (tx, { id }) => tx.delete(oldAddresses, { userId: id }) });
