import type { SignedInUser } from '@askloom/sdk/contract';
import { DAY } from '../../kernel/clock';
import { loaded } from '../../kernel/database';
import type { Api } from '../../kernel/http';
import type { Site } from '../site';
import { activate, mailActivation } from './activation';
import { CODE_MAIL, sendCodeMail } from './codes';
import { logInWithCredentials, logInWithPassword } from './log-in';
import { userWithPassword } from './passwords';
import { presentCurrentUser, presentSignedInUser } from './present';
import { loadPeople, type Person } from './queries';
import { requestPasswordReset, resetPassword } from './reset-password';
import { endSession, forgetLapsedSessions, type Login } from './sessions';
import { signUp } from './sign-up';

export async function setUpAccounts(site: Site, api: Api): Promise<void> {
  const personWith = async (id: number): Promise<Person> => loaded(await loadPeople(site.db, [id]), id);
  const signedIn = async ({ userId, token }: Login): Promise<SignedInUser> =>
    presentSignedInUser(await personWith(userId), token);

  api.on('POST user/register/email', async ({ input }) =>
    signedIn(await signUp(site, { name: input.name, email: input.e_mail, password: input.pass })),
  );
  api.on('POST user/login/email', async ({ input }) =>
    signedIn(await logInWithPassword(site, input.e_mail, input.pass)),
  );
  api.on('POST connector/credentials', async ({ input }) =>
    signedIn(await logInWithCredentials(site, input.slug_name, input.credentials)),
  );
  api.on('GET user/logout', ({ token }) => endSession(site, token));
  api.on('GET user/info', async ({ viewer, token }) =>
    viewer ? presentCurrentUser(await personWith(viewer.id), token) : null,
  );

  api.on('POST user/email/verification/send', ({ viewer }) => mailActivation(site, viewer.id));
  api.on('POST user/email/verification', async ({ input }) => signedIn(await activate(site, input.code)));
  api.on('POST user/password/reset', ({ input }) => requestPasswordReset(site, input.e_mail));
  api.on('POST user/password/replacement', ({ input }) => resetPassword(site, input.code, input.pass));

  site.plugins.services.provide('passwords.verify', async ({ email, password }) => {
    const user = await userWithPassword(site, email, password);
    return user ? { userId: user.id } : null;
  });

  site.jobs.handle(CODE_MAIL, ({ codeId }) => sendCodeMail(site, codeId));
  await site.jobs.repeat('forget-sessions', DAY, () => forgetLapsedSessions(site));
}
