import type {
  EarnedPrivilege,
  GeneralSettings,
  LoginSettings,
  RateLimits,
  Reply,
  SecuritySettings,
  SeoSettings,
  SiteInfo,
  SmtpSettings,
  WriteSettings,
} from '@askloom/sdk/contract';
import { LIMITS } from '@askloom/sdk/contract';
import { DEFAULT_LANGUAGE } from '../../../kernel/languages';

export interface SettingGroups {
  general: GeneralSettings;
  interface: Omit<SiteInfo['interface'], 'default_avatar'>;
  branding: SiteInfo['branding'];
  theme: Omit<SiteInfo['theme'], 'theme_options'>;
  custom: SiteInfo['custom_css_html'];
  login: LoginSettings;
  security: SecuritySettings;
  users: SiteInfo['site_users'];
  /** Whether a tag is recommended or reserved is kept with the tag. */
  write: Omit<WriteSettings, 'recommend_tags' | 'reserved_tags'>;
  /** An empty `robots` stands for the built-in text, which follows the site's address. */
  seo: SeoSettings;
  smtp: SmtpSettings;
  limits: RateLimits;
  /** An empty address stands for the examples that come with Askloom. */
  plugins: { catalogue_url: string };
  /** Markdown. */
  legal: Record<'tos' | 'privacy', string>;
  maintenance: { enabled: boolean };
  backups: Reply<'GET admin/setting/backups'>;
  badges: { inactive: number[] };
  /** Level 99 is the preset `base`, with the thresholds in `custom` in place of its own. */
  privileges: { level: 1 | 2 | 3 | 99; base: 1 | 2 | 3; custom: Partial<Record<EarnedPrivilege, number>> };
}

export const DEFAULT_COLOUR = '#0033ff';

/** The database holds only what an admin has set, so a key added here needs no migration. */
export const DEFAULT_SETTINGS: SettingGroups = {
  general: {
    name: 'Askloom',
    short_description: '',
    description: '',
    site_url: 'http://localhost',
    contact_email: '',
    check_update: true,
    introduction: '',
    show_first_steps: true,
  },
  interface: { language: DEFAULT_LANGUAGE, detect_language: false, time_zone: 'UTC' },
  branding: { logo: '', mobile_logo: '', square_icon: '', favicon: '' },
  theme: {
    theme: 'default',
    color_scheme: 'system',
    theme_config: { default: { navbar_style: 'colored', primary_color: DEFAULT_COLOUR } },
  },
  custom: { custom_css: '', custom_head: '', custom_header: '', custom_footer: '', custom_sidebar: '' },
  login: {
    allow_new_registrations: true,
    allow_email_registrations: true,
    allow_password_login: true,
    require_email_verification: true,
    approve_new_members: false,
    login_required: false,
    allow_email_domains: [],
    allow_any_script_names: false,
    max_password_length: LIMITS.password.max,
  },
  security: {
    require_second_factor: 'nobody',
    trusted_providers: [],
    passkey_login: 'with_passwords',
    longest_login_hours: 0,
  },
  users: {
    default_avatar: 'system',
    gravatar_base_url: 'https://www.gravatar.com/avatar/',
    allow_update_display_name: true,
    allow_update_username: true,
    allow_update_avatar: true,
    allow_update_bio: true,
    allow_update_website: true,
    allow_update_location: true,
  },
  write: {
    restrict_answer: true,
    required_tag: false,
    article_authors: 'askers',
    authorized_attachment_extensions: [],
  },
  seo: { permalink: 1, robots: '' },
  smtp: {
    from_email: '',
    from_name: '',
    smtp_host: '',
    smtp_port: 465,
    encryption: '',
    smtp_authentication: true,
    smtp_username: '',
    smtp_password: '',
    auth_method: 'password',
    oauth_tenant: '',
    oauth_client_id: '',
    oauth_client_secret: '',
    oauth_refresh_token: '',
    oauth_token_url: '',
  },
  limits: {
    failed_logins_per_account: 10,
    failed_logins_per_ip: 100,
    mails_per_recipient: 5,
    sign_ups_per_ip: 60,
    posts: 30,
    uploads: 30,
    searches: 120,
    edits: 60,
    votes: 120,
    flags: 30,
    // The editor asks for one after a pause of 250 ms, so typing makes at most 240.
    previews: 300,
    resets_per_ip: 60,
    captchas: 120,
  },
  plugins: { catalogue_url: '' },
  legal: { tos: '', privacy: '' },
  maintenance: { enabled: false },
  backups: { every: 'never', keep: 7 },
  badges: { inactive: [] },
  privileges: { level: 2, base: 1, custom: {} },
};
