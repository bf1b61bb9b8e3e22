import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { LanguageBundle, LanguageOptions } from '../shapes/languages';
import { Email, OneOf, Password, Text, TextUpTo } from '../shapes/primitives';
import { LoginSettings } from '../shapes/settings';

export const DatabaseInput = Type.Object({
  db_type: OneOf(['sqlite3', 'postgres', 'mysql'], 'mysql is refused'),
  db_host: Type.Optional(Type.String({ maxLength: 300, description: 'host or host:port' })),
  db_name: Type.Optional(TextUpTo(100)),
  db_username: Type.Optional(TextUpTo(100)),
  db_password: Type.Optional(TextUpTo(1000)),
  db_ssl_mode: Type.Optional(
    OneOf(['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'], "As libpq's sslmode"),
  ),
  db_ssl_ca: Type.Optional(Type.String({ maxLength: 500_000, description: "The server's CA certificates, in PEM" })),
  db_file: Type.Optional(Type.String({ maxLength: 1000, description: 'Relative to the data folder' })),
});
export type DatabaseInput = Static<typeof DatabaseInput>;

export const SiteInput = Type.Object({
  lang: Text({ min: 1, max: 30 }),
  site_name: Text(LIMITS.siteName, 'not-blank'),
  site_url: Text(LIMITS.siteUrl, 'site-url'),
  contact_email: Email,
  ...Type.Partial(
    Type.Pick(LoginSettings, [
      'login_required',
      'allow_new_registrations',
      'approve_new_members',
      'allow_email_domains',
    ]),
  ).properties,
  privilege_level: Type.Optional(OneOf([1, 2, 3])),
  name: Text(LIMITS.name, 'not-blank'),
  email: Email,
  password: Password,
});
export type SiteInput = Static<typeof SiteInput>;

const access = 'install';

export const installCalls = defineCalls({
  'GET installation/language/options': { summary: 'The languages on offer', access, reply: LanguageOptions },
  'GET installation/language/config': {
    summary: 'The strings of one language',
    access,
    input: Type.Object({ lang: Type.Optional(TextUpTo(30)) }),
    reply: LanguageBundle,
  },
  'POST installation/config-file/check': {
    summary: 'How far the installation has come',
    access,
    reply: Type.Object({
      config_file_exist: Type.Boolean(),
      db_connection_success: Type.Boolean(),
      db_table_exist: Type.Boolean({ description: 'The database already holds a site' }),
    }),
  },
  'POST installation/db/check': {
    summary: 'Try a database',
    access,
    input: DatabaseInput,
    reply: Type.Object({ connection_success: Type.Boolean() }),
  },
  'POST installation/init': { summary: 'Write the config file, unless there is one', access, input: DatabaseInput },
  'POST installation/base-info': { summary: 'Create the site and its first admin', access, input: SiteInput },
});
