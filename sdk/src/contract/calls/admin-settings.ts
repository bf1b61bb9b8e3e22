import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { MAX_KEY } from '../ids';
import { EARNED_PRIVILEGES } from '../privileges';
import { BrandingSettings, CustomCode, InterfaceSettings, LegalTexts, ThemeLook } from '../shapes/appearance';
import { ThemeOptions, ThemeSettings } from '../shapes/appearance';
import { LanguageOptions } from '../shapes/languages';
import { OneOf, PageOf, Paging, TextUpTo, Time } from '../shapes/primitives';
import { GeneralSettings, LoginSettings, RateLimits, SeoSettings, SmtpSettings } from '../shapes/settings';
import { UsersSettings, WriteSettings } from '../shapes/settings';

const Bounce = Type.Object({
  address: Type.String(),
  subject: Type.String(),
  reply: Type.String({ description: 'What the mail server said last' }),
  times: Type.Integer(),
  last_at: Time,
});

const Level = OneOf([1, 2, 3, 99], '1 to 3 are presets from lax to strict; 99 is custom');

const threshold = {
  key: OneOf(Object.keys(EARNED_PRIVILEGES).map((action) => `rank.${action}`)),
  value: Type.Integer({ minimum: 1, maximum: MAX_KEY }),
};

const access = 'admin';

// A key that a PUT leaves out keeps its value.
const Maintenance = Type.Object({ enabled: Type.Boolean() });

export const adminSettingsCalls = defineCalls({
  'GET admin/siteinfo/general': { summary: 'The name and address of the site', access, reply: GeneralSettings },
  'PUT admin/siteinfo/general': {
    summary: 'Change the name and address of the site',
    access,
    input: Type.Partial(GeneralSettings),
    reply: GeneralSettings,
  },
  'GET admin/siteinfo/login': { summary: 'Who may join and read', access, reply: LoginSettings },
  'PUT admin/siteinfo/login': { summary: 'Change who may join and read', access, input: Type.Partial(LoginSettings) },
  'GET admin/siteinfo/users': {
    summary: 'The default avatar, and what members may change',
    access,
    reply: UsersSettings,
  },
  'PUT admin/siteinfo/users': { summary: 'Change those', access, input: Type.Partial(UsersSettings) },
  'GET admin/siteinfo/interface': { summary: 'The language and the time zone', access, reply: InterfaceSettings },
  'PUT admin/siteinfo/interface': {
    summary: 'Change the language and the time zone',
    access,
    input: Type.Partial(InterfaceSettings),
  },
  'GET admin/language/options': { summary: 'The languages that the site can have', access, reply: LanguageOptions },
  'GET admin/siteinfo/branding': { summary: 'The logos and icons', access, reply: BrandingSettings },
  'PUT admin/siteinfo/branding': {
    summary: 'Change the logos and icons',
    access,
    input: Type.Partial(BrandingSettings),
  },
  'GET admin/siteinfo/theme': { summary: 'The theme', access, reply: ThemeSettings },
  'PUT admin/siteinfo/theme': {
    summary: 'Change the theme',
    access,
    input: Type.Partial(
      Type.Object({
        theme: TextUpTo(255),
        color_scheme: OneOf(['', 'system', 'light', 'dark']),
        theme_config: Type.Record(Type.String(), Type.Partial(ThemeLook)),
      }),
    ),
  },
  'GET admin/theme/options': { summary: 'The themes', access, reply: ThemeOptions },
  'GET admin/siteinfo/custom-css-html': { summary: 'The custom CSS and HTML', access, reply: CustomCode },
  'PUT admin/siteinfo/custom-css-html': {
    summary: 'Change the custom CSS and HTML',
    access,
    // A script in the pages sees the login of each admin who opens one.
    scope: 'none',
    input: Type.Partial(CustomCode),
  },
  'GET admin/siteinfo/legal': { summary: 'The terms of service and the privacy policy', access, reply: LegalTexts },
  'PUT admin/siteinfo/legal': {
    summary: 'Change the terms of service and the privacy policy',
    access,
    input: LegalTexts,
  },
  'GET admin/setting/maintenance': {
    summary: 'Whether the site is closed to all but admins',
    access,
    reply: Maintenance,
  },
  'PUT admin/setting/maintenance': {
    summary: 'Change whether the site is closed to all but admins',
    access,
    input: Maintenance,
  },
  'GET admin/setting/limits': { summary: 'The rate limits', access, reply: RateLimits },
  'PUT admin/setting/limits': { summary: 'Change the rate limits', access, input: Type.Partial(RateLimits) },
  'GET admin/siteinfo/write': { summary: 'The rules for posting', access, reply: WriteSettings },
  'PUT admin/siteinfo/write': { summary: 'Change the rules for posting', access, input: Type.Partial(WriteSettings) },
  'GET admin/siteinfo/seo': { summary: 'Permalinks and robots.txt', access, reply: SeoSettings },
  'PUT admin/siteinfo/seo': { summary: 'Change permalinks and robots.txt', access, input: Type.Partial(SeoSettings) },
  'GET admin/setting/smtp': { summary: 'The mail server', access, reply: SmtpSettings },
  'PUT admin/setting/smtp': {
    summary: 'Change the mail server, and send a test mail through it if a recipient is given',
    access,
    // The mail server sees the links that reset passwords.
    scope: 'none',
    input: Type.Partial(Type.Object({ ...SmtpSettings.properties, test_email_recipient: TextUpTo(500) })),
  },
  'GET admin/mail/failures': {
    summary:
      'The addresses for which the mail server refused mail in the last 30 days, latest first, and the mail that is still unsent',
    access,
    input: Type.Object(Paging),
    reply: Type.Object({
      ...PageOf(Bounce).properties,
      unsent: Type.Object({ count: Type.Integer(), error: Type.String({ description: "The newest one's" }) }),
    }),
  },
  'GET admin/setting/privileges': {
    summary: 'The reputation that each action needs, at every level',
    access,
    reply: Type.Object({
      selected_level: Level,
      options: Type.Array(
        Type.Object({
          level: Level,
          level_desc: Type.String(),
          privileges: Type.Array(Type.Object({ ...threshold, label: Type.String() })),
        }),
      ),
    }),
  },
  'PUT admin/setting/privileges': {
    summary: 'Choose a level, or set custom thresholds',
    access,
    input: Type.Object({
      level: Level,
      custom_privileges: Type.Optional(Type.Array(Type.Object(threshold), { maxItems: 100 })),
    }),
  },
});
