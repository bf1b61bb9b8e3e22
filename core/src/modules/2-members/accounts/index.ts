export { activationLink, mailActivation } from './activation';
export { type AddAccounts, checkAccounts, nameAccounts, type NewAccount } from './add-accounts';
export { INVITE_COOKIE, withAdmission } from './admission';
export { announceChanges } from './announce-changes';
export { approveMember } from './approval';
export { botDetailsOf, ensureBotId, findBotId } from './bots';
export { storePassword } from './change-password';
export { changeProfile, customAvatarAfter, type TypedProfile } from './change-profile';
export { changeRole, isLastAdmin, setRole } from './change-role';
export { changeStatus, ensureBotIsIdle, SUSPENSION_END } from './change-status';
export { queueCodeMail } from './codes';
export { claimAccount, createAccount, isUnproven, markVerified } from './create-account';
export { dropWaysIn, endAccessOf } from './end-access';
export { eraseAccount } from './erase-account';
export { accountFor, bind, type Binding, bindingsOf, nameIn, providerKey, register, unbind } from './external-accounts';
export { giveAddresses } from './give-address';
export { awaitsOwner, byNames } from './imported-accounts';
export { forgetAddress } from './forget-address';
export { admit, holderOf, memberOfVisitCookie } from './gate';
export { ensureWayToLogIn, hasWayToLogIn } from './log-in';
export { replyToLogin } from './login-reply';
export { editProfileOf, logOutEverywhere, setPasswordOf } from './manage-account';
export {
  activeUser,
  codes,
  emailKey,
  isActive,
  notBot,
  providerGroups,
  type Session,
  sessions,
  type User,
  users,
} from './model';
export { isKnownHash } from './password-hashes';
export { hashNewPassword, hashPassword } from './passwords';
export {
  ensureAllowedDomain,
  isStrongEnough,
  keepsLocalAccounts,
  requiresSecondFactor,
  takenOverByCenter,
  takesPasswords,
} from './policy';
export { presentManagedUser, presentProfile, presentUser } from './present';
export { loginProviders } from './provider-logins';
export {
  findUser,
  findUserByEmail,
  findUserByName,
  listUsers,
  languageOf,
  loadPeople,
  loadPersonWithBio,
  lockAccount,
  lockUser,
  namedLike,
  orKept,
  suggestPeople,
  type Person,
  type PersonWithBio,
} from './queries';
export { ensureRecentLogin, hasRecentLogin } from './recent-login';
export { setUpAccounts } from './routes';
export { queueSecurityNotice } from './security-notice';
export { asMember, dropEndedSessions, endSessionsOf } from './sessions';
export { namesFor } from './sign-up-name';
export { awaitsSecondFactor, type Device, ensureFinished, type LoginOutcome, startSession } from './start-session';
export { centerAccountFor } from './user-center';
export { numbered, randomHex, usernameFor } from './usernames';
export { renewedVisitCookie } from './visit-cookie';
