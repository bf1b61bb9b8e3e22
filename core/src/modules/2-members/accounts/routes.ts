import type { SignedInUser } from '@askloom/sdk/contract';
import type { Api, Caller } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { activate, mailActivation } from './activation';
import { APPROVAL_MAIL, sendApprovalMail } from './approval';
import { ADDRESS_NOTICE_MAIL, confirmAddress, requestAddressChange, sendAddressNotice } from './change-address';
import { changePassword } from './change-password';
import { changeInterface } from './change-profile';
import { endSuspension, SUSPENSION_END } from './change-status';
import { checkCode, CODE_MAIL, sendCodeMail } from './codes';
import { logInWithPassword } from './log-in';
import { countsOf, replyToLogin } from './login-reply';
import { SECURITY_NOTICE_MAIL, sendSecurityNotice } from './security-notice';
import { userWithPassword } from './passwords';
import { presentCurrentUser } from './present';
import { endProviderLogins } from './provider-logins';
import { loadPersonWithBio } from './queries';
import { requestPasswordReset, resetPassword } from './reset-password';
import { declareRetention } from './retention';
import { sessionRoutes } from './session-routes';
import { endSession } from './sessions';
import { signUp } from './sign-up';
import type { LoginOutcome } from './start-session';
import { tokenRoutes } from './token-routes';
import { centerRules } from './user-center';
import { visitCookie } from './visit-cookie';

export function setUpAccounts(site: Site, api: Api): void {
  const signedIn = async (caller: Caller, outcome: Promise<LoginOutcome>): Promise<SignedInUser> =>
    replyToLogin(site, caller, await outcome);

  api.on('POST user/register/email', ({ input, ...caller }) =>
    signedIn(
      caller,
      signUp(
        site,
        { name: input.name, email: input.e_mail, password: input.pass, inviteCode: input.invite_code },
        caller,
      ),
    ),
  );
  api.on('POST user/login/email', ({ input, ...caller }) =>
    signedIn(caller, logInWithPassword(site, input.e_mail, input.pass, caller)),
  );
  api.on('GET user/logout', async ({ token, setCookie }) => {
    await endSession(site, token);
    setCookie?.(visitCookie(site));
  });
  api.on('DELETE user/visit', ({ setCookie }) => setCookie?.(visitCookie(site)));
  api.on('GET user/info', async ({ viewer, token, setCookie }) => {
    if (!viewer) return null;
    setCookie?.(visitCookie(site, token));
    return presentCurrentUser(
      site,
      await loadPersonWithBio(site.db, viewer.id),
      token,
      await countsOf(site, viewer.id),
    );
  });

  api.on('POST user/email/verification/send', ({ viewer }) => mailActivation(site, viewer.id));
  api.on('POST user/email/verification', ({ input, ...caller }) =>
    signedIn(caller, activate(site, input.code, caller)),
  );
  api.on('POST user/password/reset', ({ input }) => requestPasswordReset(site, input.e_mail));
  api.on('POST user/password/replacement/check', ({ input }) =>
    checkCode(site, site.db, input.code, 'reset', 'welcome'),
  );
  api.on('POST user/password/replacement', ({ input }) => resetPassword(site, input.code, input.pass));

  api.on('PUT user/password', ({ viewer, token, input }) =>
    changePassword(site, { userId: viewer.id, token }, input.old_pass, input.pass),
  );
  api.on('POST user/email/change/code', ({ viewer, input }) =>
    requestAddressChange(site, viewer.id, input.e_mail, input.pass),
  );
  api.on('PUT user/email', ({ input, ...caller }) => signedIn(caller, confirmAddress(site, input.code, caller)));
  api.on('PUT user/interface', ({ viewer, input }) =>
    changeInterface(site, viewer.id, input.language, input.color_scheme),
  );

  sessionRoutes(site, api);
  tokenRoutes(site, api);
  api.intercept(centerRules(site));
  site.plugins.services.provide('passwords.verify', async ({ email, password }) => {
    const user = await userWithPassword(site, email, password);
    return user ? { userId: user.id } : null;
  });
  site.plugins.services.provide('logins.end', (wanted, { plugin }) =>
    site.db.write((tx) => endProviderLogins(tx, plugin.slug, wanted)),
  );

  site.jobs.handle(CODE_MAIL, ({ codeId }) => sendCodeMail(site, codeId));
  site.jobs.handle(APPROVAL_MAIL, ({ userId }) => sendApprovalMail(site, userId));
  site.jobs.handle(SUSPENSION_END, ({ userId, suspendedUntil }) => endSuspension(site, userId, suspendedUntil));
  site.jobs.handle(ADDRESS_NOTICE_MAIL, (notice) => sendAddressNotice(site, notice));
  site.jobs.handle(SECURITY_NOTICE_MAIL, (notice) => sendSecurityNotice(site, notice));
  declareRetention(site);
}
