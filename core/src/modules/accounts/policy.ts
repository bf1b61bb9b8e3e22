import type { Site } from '../site';
import { emailKey } from './model';

/** Password accounts need both the setting and a plugin that provides the method. */
export function takesPasswords({ settings, plugins }: Site): boolean {
  return settings.current.login.allow_password_login && plugins.hooks.passwordLogin.isUsed();
}

export function allowsDomainOf({ settings }: Site, email: string): boolean {
  const domains = settings.current.login.allow_email_domains;
  return domains.length === 0 || domains.some((domain) => emailKey(email).endsWith(`@${domain}`));
}
