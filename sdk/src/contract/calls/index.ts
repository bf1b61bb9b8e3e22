import type { Static, TSchema } from '@sinclair/typebox';
import { accountCalls } from './accounts';
import { adminBackupCalls } from './admin-backups';
import { adminContentCalls } from './admin-content';
import { adminImportCalls } from './admin-imports';
import { adminPluginCalls } from './admin-plugins';
import { adminSettingsCalls } from './admin-settings';
import { adminUserCalls } from './admin-users';
import { answerCalls } from './answers';
import { articleCalls } from './articles';
import { adminBadgeCalls, badgeCalls } from './badges';
import { commentCalls } from './comments';
import { fieldCalls } from './fields';
import { adminGroupCalls, groupCalls } from './groups';
import { installCalls } from './install';
import { adminJoinInviteCalls, joinInviteCalls } from './join-invites';
import { loginCalls } from './logins';
import { memberSettingsCalls } from './member-settings';
import { notificationCalls } from './notifications';
import { peopleCalls } from './people';
import { pluginCalls } from './plugins';
import { privacyCalls } from './privacy';
import { questionCommands } from './question-commands';
import { questionCalls } from './questions';
import { adminReviewCalls, reviewCalls } from './review';
import { revisionCalls } from './revisions';
import { roleCalls } from './roles';
import { searchCalls } from './search';
import { siteCalls } from './site';
import { adminSpaceCalls, spaceCalls } from './spaces';
import { tagCalls } from './tags';
import { secondFactorCalls } from './second-factors';
import { sessionCalls } from './sessions';
import { tokenCalls } from './tokens';
import { uploadCalls } from './uploads';
import { voteCalls } from './votes';

/** The calls that plugins can make. */
export const CONTENT_CALLS = {
  ...questionCalls,
  ...questionCommands,
  ...articleCalls,
  ...answerCalls,
  ...commentCalls,
  ...revisionCalls,
  ...voteCalls,
  ...tagCalls,
  ...spaceCalls,
  ...fieldCalls,
  ...roleCalls,
  ...searchCalls,
  ...peopleCalls,
  ...reviewCalls,
  ...badgeCalls,
};

/** Every HTTP call, by name. Browser code imports only the types below, so no schema reaches it. */
export const CALLS = {
  ...siteCalls,
  ...accountCalls,
  ...memberSettingsCalls,
  ...tokenCalls,
  ...sessionCalls,
  ...secondFactorCalls,
  ...loginCalls,
  ...CONTENT_CALLS,
  ...groupCalls,
  ...joinInviteCalls,
  ...notificationCalls,
  ...privacyCalls,
  ...uploadCalls,
  ...pluginCalls,
  ...adminPluginCalls,
  ...adminSettingsCalls,
  ...adminContentCalls,
  ...adminUserCalls,
  ...adminGroupCalls,
  ...adminJoinInviteCalls,
  ...adminSpaceCalls,
  ...adminReviewCalls,
  ...adminBadgeCalls,
  ...adminBackupCalls,
  ...adminImportCalls,
  ...installCalls,
};

export type Calls = typeof CALLS;

export type CallName = keyof Calls;

/** The name of a call that plugins can make. */
export type ContentCallName = keyof typeof CONTENT_CALLS;

/** What a call takes: its query or its body. */
export type Input<Name extends CallName> = Calls[Name] extends { input: infer Schema extends TSchema }
  ? Static<Schema>
  : undefined;

/** The `data` of a call's successful reply. */
export type Reply<Name extends CallName> = Calls[Name] extends { reply: infer Schema extends TSchema }
  ? Static<Schema>
  : null;

/** A call's input as a function's arguments, so that a call without one takes none. */
export type InputArguments<Name extends CallName> = Input<Name> extends undefined ? [] : [input: Input<Name>];
