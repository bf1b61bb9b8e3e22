import type { Migration } from '../src/kernel/database';
import { kernelTables } from './0001-kernel';
import { accountTables } from './0002-accounts';
import { contentTables } from './0003-content';
import { pluginTables } from './0004-plugins';
import { uploadTables } from './0005-uploads';
import { threadTables } from './0006-threads';
import { loginTables } from './0007-logins';
import { moderationTables } from './0008-moderation';
import { consoleTables } from './0009-console';
import { transferTables } from './0010-transfer';
import { growthTables } from './0011-growth';
import { tokenTables } from './0012-tokens';
import { quotaTables } from './0013-quotas';
import { renderingTables } from './0014-renderings';
import { retentionColumns } from './0015-retention';
import { codesAndRepeats } from './0016-codes-and-repeats';
import { importKeys } from './0017-import-keys';
import { repeatedFlags } from './0018-repeated-flags';
import { lastingLinks } from './0019-lasting-links';
import { mailTables } from './0020-mail';
import { relatedQuestions } from './0021-related-questions';
import { groupTables } from './0022-groups';
import { spaceTables } from './0023-spaces';
import { pluginCapabilities } from './0024-plugin-capabilities';
import { pluginServices } from './0025-plugin-services';
import { articles } from './0026-articles';
import { digestTables } from './0027-digests';
import { pluginRoles } from './0028-plugin-roles';
import { foldedKeys } from './0029-folded-keys';
import { secondFactors } from './0030-second-factors';
import { erasure } from './0031-erasure';
import { provisioningTables } from './0032-provisioning';
import { joinInviteTables } from './0033-join-invites';
import { archiveTables } from './0034-archives';
import { mergedAccounts } from './0035-merged-accounts';
import { importRunTable } from './0036-import-runs';

/** In the order in which they run. */
export const MIGRATIONS: Migration[] = [
  kernelTables,
  accountTables,
  contentTables,
  pluginTables,
  uploadTables,
  threadTables,
  loginTables,
  moderationTables,
  consoleTables,
  transferTables,
  growthTables,
  tokenTables,
  quotaTables,
  renderingTables,
  retentionColumns,
  codesAndRepeats,
  importKeys,
  repeatedFlags,
  lastingLinks,
  mailTables,
  relatedQuestions,
  groupTables,
  spaceTables,
  pluginCapabilities,
  pluginServices,
  articles,
  digestTables,
  pluginRoles,
  foldedKeys,
  secondFactors,
  erasure,
  provisioningTables,
  joinInviteTables,
  archiveTables,
  mergedAccounts,
  importRunTable,
];
