import { Type, type Static, type TString } from '@sinclair/typebox';
import { LIMITS } from '../limits';
import { BrandingSettings, CustomCode, DefaultAvatar, InterfaceSettings, ThemeSettings } from './appearance';
import { Agent } from './logins';
import { Email, OneOf, Text, TextUpTo } from './primitives';

export const GeneralSettings = Type.Object({
  name: Text(LIMITS.siteName, 'not-blank'),
  short_description: TextUpTo(255),
  description: TextUpTo(2000),
  site_url: Text(LIMITS.siteUrl, 'site-url'),
  contact_email: Email,
  check_update: Type.Boolean(),
  introduction: Type.String({ maxLength: LIMITS.bio.max, description: 'Markdown, for the top of the home page' }),
  show_first_steps: Type.Boolean({ description: 'On the dashboard' }),
});
export type GeneralSettings = Static<typeof GeneralSettings>;

export const LoginSettings = Type.Object({
  allow_new_registrations: Type.Boolean(),
  allow_email_registrations: Type.Boolean(),
  allow_password_login: Type.Boolean(),
  require_email_verification: Type.Boolean(),
  approve_new_members: Type.Boolean({ description: 'A sign-up waits for staff' }),
  login_required: Type.Boolean({ description: 'Makes the site private' }),
  allow_email_domains: Type.Array(TextUpTo(255), { maxItems: 1000, description: 'Empty allows any domain' }),
  allow_any_script_names: Type.Boolean({ description: 'A name at sign-up may have letters other than a-z' }),
  max_password_length: Type.Integer({ minimum: LIMITS.longestPassword.min, maximum: LIMITS.longestPassword.max }),
});
export type LoginSettings = Static<typeof LoginSettings>;

export const SecuritySettings = Type.Object({
  require_second_factor: OneOf(['nobody', 'staff', 'everyone']),
  trusted_providers: Type.Array(TextUpTo(200), {
    maxItems: 200,
    description: 'The keys of the providers whose logins need no second factor here',
  }),
  passkey_login: OneOf(['with_passwords', 'always', 'never'], 'When a passkey alone logs a member in'),
  longest_login_hours: Type.Integer({
    minimum: LIMITS.longestLoginHours.min,
    maximum: LIMITS.longestLoginHours.max,
    description: 'A login ends after this long, however much it is used. 0 sets no limit',
  }),
});
export type SecuritySettings = Static<typeof SecuritySettings>;

const ListedTags = Type.Array(
  Type.Object({ slug_name: Text(LIMITS.tagName), display_name: Type.Optional(TextUpTo(LIMITS.tagName.max)) }),
  { maxItems: 500 },
);

export const WriteSettings = Type.Object({
  restrict_answer: Type.Boolean({ description: 'One answer per member and question' }),
  required_tag: Type.Boolean({ description: 'A question needs one of the recommended tags' }),
  article_authors: OneOf(['askers', 'moderators', 'nobody'], 'Who in a space may publish an article there'),
  recommend_tags: ListedTags,
  reserved_tags: ListedTags,
  authorized_attachment_extensions: Type.Array(TextUpTo(1000), {
    maxItems: 200,
    description: 'Empty allows no attachments',
  }),
});
export type WriteSettings = Static<typeof WriteSettings>;

export const SeoSettings = Type.Object({
  permalink: OneOf([1, 2, 3, 4], '1 and 2 use long ids, 3 and 4 short ones; 1 and 3 add the title'),
  robots: Text({ min: 1, max: 65_536 }),
});
export type SeoSettings = Static<typeof SeoSettings>;

const Secret = (maxLength: number): TString =>
  Type.String({ maxLength, description: 'Read as asterisks; sending those back keeps it' });

export const SmtpSettings = Type.Object({
  from_email: TextUpTo(256),
  from_name: TextUpTo(256),
  smtp_host: TextUpTo(256),
  smtp_port: Type.Integer({ minimum: 0, maximum: LIMITS.port.max }),
  encryption: OneOf(
    ['', 'SSL', 'TLS'],
    'SSL encrypts from the first byte, and TLS demands STARTTLS. Empty is SSL on port 465, and else STARTTLS if it is offered',
  ),
  smtp_authentication: Type.Boolean(),
  smtp_username: TextUpTo(256),
  smtp_password: Secret(256),
  auth_method: OneOf(
    ['password', 'microsoft', 'google'],
    'The last two are XOAUTH2, by client credentials and by a refresh token',
  ),
  oauth_tenant: TextUpTo(256),
  oauth_client_id: TextUpTo(256),
  oauth_client_secret: Secret(1000),
  oauth_refresh_token: Secret(4000),
  oauth_token_url: Type.String({ maxLength: 2000, description: "Empty stands for the provider's usual one" }),
});
export type SmtpSettings = Static<typeof SmtpSettings>;

export const UsersSettings = Type.Object({
  default_avatar: DefaultAvatar,
  gravatar_base_url: TextUpTo(120),
  allow_update_display_name: Type.Boolean(),
  allow_update_username: Type.Boolean(),
  allow_update_avatar: Type.Boolean(),
  allow_update_bio: Type.Boolean(),
  allow_update_website: Type.Boolean(),
  allow_update_location: Type.Boolean(),
});

const Limit = Type.Integer({ minimum: 1, maximum: 1_000_000 });

export const RateLimits = Type.Object({
  failed_logins_per_account: Limit,
  failed_logins_per_ip: Limit,
  mails_per_recipient: Limit,
  sign_ups_per_ip: Limit,
  posts: Limit,
  uploads: Limit,
  searches: Limit,
  edits: Limit,
  votes: Limit,
  flags: Limit,
  previews: Limit,
  resets_per_ip: Limit,
  captchas: Limit,
});
export type RateLimits = Static<typeof RateLimits>;

export const SiteInfo = Type.Object({
  general: Type.Object({
    ...Type.Omit(GeneralSettings, ['introduction', 'show_first_steps']).properties,
    permalink: SeoSettings.properties.permalink,
  }),
  interface: InterfaceSettings,
  branding: BrandingSettings,
  login: LoginSettings,
  theme: ThemeSettings,
  custom_css_html: CustomCode,
  legal_pages: Type.Array(OneOf(['tos', 'privacy']), { description: 'Those that have a text' }),
  has_introduction: Type.Boolean(),
  has_spaces: Type.Boolean({ description: 'Besides the default one, whoever may read them' }),
  has_articles: Type.Boolean({ description: 'There is a listed one that the caller may read' }),
  can_write_articles: Type.Boolean(),
  has_old_addresses: Type.Optional(Type.Boolean({ description: 'It redirects those of an imported site' })),
  has_groups: Type.Boolean({ description: 'Besides the built-in ones' }),
  maintenance: Type.Boolean(),
  site_seo: SeoSettings,
  site_users: UsersSettings,
  site_write: WriteSettings,
  user_center: Agent,
  passkeys: OneOf(['unavailable', 'second_step', 'only_step'], 'What a passkey can be in a login'),
  can_send_mail: Type.Boolean(),
  version: Type.String(),
  revision: Type.String(),
});
export type SiteInfo = Static<typeof SiteInfo>;
