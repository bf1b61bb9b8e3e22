// Every way of signing up asks the plugins' guards here.
import { askGuards, translateFor } from '../../../host';
import { cookieIn } from '../../../kernel/http';
import { newcomersLanguage, type HeldInvite, type Site } from '../../1-base/site';
import type { Device } from './start-session';

/** Carries an invitation's code through a login at a provider. */
export const INVITE_COOKIE = 'invite';

interface Applicant {
  /** Null for a password account. */
  provider: string | null;
  name: string;
  email: string;
}

export interface Admission {
  name: string;
  /** Staff are to decide, for this reason. */
  held?: { plugin: string; note: string };
}

export interface Admit {
  /** Says how someone is let in, or throws. */
  ask: (applicant: Applicant) => Admission;
  /** With one, they may sign up although registration is closed. */
  invite?: HeldInvite;
  language: string | null;
}

export async function askAdmission(site: Site, ip: string, { provider, name, email }: Applicant): Promise<Admission> {
  const request = { provider, ip, canHold: true, values: { name, email: email.trim() } };
  const wireNames = provider === null ? { name: 'name', email: 'e_mail' } : undefined;
  const { values, held } = await askGuards(site.plugins.hooks, 'member.sign_up', request, { wireNames });
  const { language } = site.settings.current.interface;
  return {
    name: values.name,
    held: held && { plugin: held.plugin.slug, note: translateFor(held.plugin, language, held.reason) },
  };
}

class Unasked extends Error {
  constructor(readonly applicant: Applicant) {
    super('The guards have yet to be asked');
  }
}

/**
 * For a login that may turn out to be a sign-up. Only its transaction can tell, and no plugin is called inside one. So
 * `admit.ask` undoes it, and it runs again once the guards have answered.
 */
export async function withAdmission<Result>(
  site: Site,
  device: Device,
  work: (admit: Admit) => Promise<Result>,
): Promise<Result> {
  const code = cookieIn(device.cookies, INVITE_COOKIE);
  const invite = code ? await site.inviteWith.promise(code) : undefined;
  const language = newcomersLanguage(site, device);
  const ask: Admit['ask'] = (applicant) => {
    if (site.plugins.hooks.guards['member.sign_up'].isUsed()) throw new Unasked(applicant);
    return { name: applicant.name };
  };
  try {
    return await work({ ask, invite, language });
  } catch (error) {
    if (!(error instanceof Unasked)) throw error;
    const admission = await askAdmission(site, device.ip, error.applicant);
    return work({ ask: () => admission, invite, language });
  }
}
