import { DatabaseInput, SiteInput } from '@askloom/sdk/contract';
import { OperatorError, Refusal } from '../../kernel/errors';
import { DEFAULT_LANGUAGE, type Languages, type Translate } from '../../kernel/languages';
import { validated } from '../../kernel/validation';
import type { InstallSteps } from './installer';

const VARIABLES: Record<string, string> = {
  db_type: 'DB_TYPE',
  db_host: 'DB_HOST',
  db_name: 'DB_NAME',
  db_username: 'DB_USERNAME',
  db_password: 'DB_PASSWORD',
  db_ssl_mode: 'DB_SSL_MODE',
  db_ssl_ca: 'DB_SSL_CA',
  db_file: 'DB_FILE',
  site_name: 'SITE_NAME',
  site_url: 'SITE_URL',
  contact_email: 'CONTACT_EMAIL',
  name: 'ADMIN_NAME',
  password: 'ADMIN_PASSWORD',
  email: 'ADMIN_EMAIL',
};

function explain({ problems: all, text }: Refusal, env: NodeJS.ProcessEnv, t: Translate): string {
  // Unless it is set, the contact address is the admin's, and one complaint about that is enough.
  const problems = all.filter(({ field }) => field !== 'contact_email' || env.CONTACT_EMAIL);
  if (problems.length === 0) return t(text.key, text.values);
  return problems.map(({ field, key, values }) => `${VARIABLES[field]}: ${t(key, values)}`).join(' ');
}

/** Installs from the environment. A failure names the variables at fault. */
export async function autoInstall(
  installer: InstallSteps,
  languages: Languages,
  env: NodeJS.ProcessEnv,
  origin: string,
): Promise<void> {
  const given = Object.entries(VARIABLES).flatMap(([field, variable]) =>
    env[variable] ? [[field, env[variable]] as const] : [],
  );
  const input = {
    db_type: 'sqlite3',
    site_name: 'Askloom',
    site_url: origin,
    contact_email: env.ADMIN_EMAIL,
    ...Object.fromEntries(given),
    // Many systems set LANGUAGE for their own messages, to values such as `en_US:en`.
    lang: env.LANGUAGE && languages.has(env.LANGUAGE) ? env.LANGUAGE : DEFAULT_LANGUAGE,
  };
  try {
    const site = validated(SiteInput, input);
    await installer.writeConfig(validated(DatabaseInput, input));
    await installer.finish(site);
  } catch (error) {
    throw error instanceof Refusal
      ? new OperatorError(explain(error, env, languages.translator(DEFAULT_LANGUAGE)))
      : error;
  }
}
