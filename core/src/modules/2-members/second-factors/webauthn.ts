// The two ceremonies of WebAuthn. The library is loaded on first use, since most requests never need it.
import { isIP } from 'node:net';
import type { Input } from '@askloom/sdk/contract';
import type { AuthenticatorTransportFuture } from '@simplewebauthn/server';
import { MINUTE } from '../../../kernel/clock';
import { Refusal } from '../../../kernel/errors';
import { digest } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';
import type { User } from '../accounts';
import { issueTicket, readTicket, spendTicket } from '../logins';
import type { Passkey } from './model';

export type NewCredential = Input<'POST user/second-factors/passkey'>['credential'];
export type Assertion = Input<'POST user/login/passkey'>['credential'];
type MadePasskey = Pick<Passkey, 'host' | 'credentialId' | 'publicKey' | 'signCount' | 'transports'>;

const TIMEOUT_MS = 5 * MINUTE;

export const hostOf = ({ settings }: Site): string => new URL(settings.current.general.site_url).hostname;

/** Browsers make and use passkeys only at a host name, and only over https or on this machine. */
export function supportsPasskeys({ settings }: Site): boolean {
  const { protocol, hostname } = new URL(settings.current.general.site_url);
  return protocol === 'https:' ? !isIP(hostname) && !hostname.startsWith('[') : /(^|\.)localhost$/.test(hostname);
}

function ensureSupported(site: Site): void {
  if (!supportsPasskeys(site)) throw new Refusal('error.second_factor.no_passkeys');
}

const describe = ({
  credentialId: id,
  transports,
}: Passkey): { id: string; transports: AuthenticatorTransportFuture[] } => ({
  id,
  transports: JSON.parse(transports) as AuthenticatorTransportFuture[],
});

/** A challenge is for one member, or for none where the passkey is to say who they are. */
async function remembered<Options extends { challenge: string }>(
  site: Site,
  userId: number | null,
  options: Options,
): Promise<Options> {
  await site.db.write((tx) => issueTicket(site, tx, 'passkey', digest(options.challenge), { userId }));
  return options;
}

interface Expected {
  expectedChallenge: (challenge: string) => Promise<boolean>;
  expectedOrigin: string;
  expectedRPID: string;
}

function expected(site: Site, userId: number | null): Expected {
  return {
    expectedChallenge: (challenge) =>
      site.db.write(async (tx) => {
        const issued = await readTicket(site, tx, 'passkey', challenge);
        return issued?.userId === userId && spendTicket(tx, challenge);
      }),
    expectedOrigin: new URL(site.settings.current.general.site_url).origin,
    expectedRPID: hostOf(site),
  };
}

const asJson = <Response>({ id, response }: { id: string; response: Response }) =>
  ({ id, rawId: id, type: 'public-key', response, clientExtensionResults: {} }) as const;

/** The library throws for whatever is wrong with an answer. */
async function checked<Result>(site: Site, check: () => Promise<Result | false | undefined>): Promise<Result> {
  const result = await check().catch((error: unknown) => site.log.info({ err: error }, 'A passkey was refused'));
  if (!result) throw new Refusal('error.second_factor.bad_passkey');
  return result;
}

export async function creationOptions(site: Site, user: User, existing: Passkey[]): Promise<{ challenge: string }> {
  ensureSupported(site);
  const { generateRegistrationOptions } = await import('@simplewebauthn/server');
  const options = await generateRegistrationOptions({
    rpName: site.settings.current.general.name,
    rpID: hostOf(site),
    // A device replaces a passkey that has the same handle, so it must differ between sites that share a host name.
    userID: Buffer.from(digest(`${user.id} ${user.createdAt}`), 'base64url'),
    userName: user.email ?? user.username,
    userDisplayName: user.displayName,
    excludeCredentials: existing.map(describe),
    authenticatorSelection: { residentKey: 'preferred', userVerification: 'preferred' },
    timeout: TIMEOUT_MS,
  });
  return remembered(site, user.id, options);
}

export async function verifyCreation(site: Site, userId: number, credential: NewCredential): Promise<MadePasskey> {
  const { verifyRegistrationResponse } = await import('@simplewebauthn/server');
  const { decodeAttestationObject } = await import('@simplewebauthn/server/helpers');
  const { clientDataJSON, attestationObject, transports = [] } = credential.response;
  const made = await checked(site, async () => {
    // None is asked for. Given a maker's certificates, the library would fetch the revocation lists that they name.
    const attestation = decodeAttestationObject(Buffer.from(attestationObject, 'base64url'));
    const format = attestation.get('fmt');
    if (format !== 'none' && (format !== 'packed' || attestation.get('attStmt').get('x5c'))) return false;

    const response = asJson({ id: credential.id, response: { clientDataJSON, attestationObject } });
    const result = await verifyRegistrationResponse({
      response,
      ...expected(site, userId),
      requireUserVerification: false,
    });
    return result.registrationInfo?.credential;
  });
  return {
    host: hostOf(site),
    credentialId: made.id,
    publicKey: Buffer.from(made.publicKey).toString('base64url'),
    signCount: made.counter,
    transports: JSON.stringify(transports),
  };
}

/** As the only step, a passkey must check a PIN or a fingerprint itself, so that it is two factors in one. */
export async function requestOptions(
  site: Site,
  userId: number | null,
  theirs: Passkey[],
): Promise<{ challenge: string }> {
  ensureSupported(site);
  const { generateAuthenticationOptions } = await import('@simplewebauthn/server');
  const options = await generateAuthenticationOptions({
    rpID: hostOf(site),
    allowCredentials: theirs.map(describe),
    userVerification: userId === null ? 'required' : 'preferred',
    timeout: TIMEOUT_MS,
  });
  return remembered(site, userId, options);
}

/** Gives the passkey's new count of signatures. */
export async function verifyAssertion(
  site: Site,
  userId: number | null,
  { credentialId: id, publicKey, signCount: counter }: Passkey,
  assertion: Assertion,
): Promise<number> {
  const { verifyAuthenticationResponse } = await import('@simplewebauthn/server');
  const { newCounter } = await checked(site, async () => {
    const { verified, authenticationInfo } = await verifyAuthenticationResponse({
      response: asJson(assertion),
      credential: { id, publicKey: Buffer.from(publicKey, 'base64url'), counter },
      ...expected(site, userId),
      requireUserVerification: userId === null,
    });
    return verified && authenticationInfo;
  });
  return newCounter;
}
