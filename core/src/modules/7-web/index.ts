// The site as a whole: its pages, and the admin console.
import type { SetUp } from '../1-base/site';
import type { Access } from '../3-content/access';
import { setUpAdmin } from './admin';
import { setUpAccountMerges } from './merge-accounts';
import { setUpOldAddresses } from './old-addresses';
import { setUpPluginAdmin } from './plugin-admin';
import { setUpSiteInfo } from './site-info';

export const web: SetUp<Access>[] = [
  setUpSiteInfo,
  setUpAdmin,
  setUpAccountMerges,
  setUpPluginAdmin,
  setUpOldAddresses,
];
