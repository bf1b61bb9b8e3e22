import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { MAX_KEY } from '../ids';
import { EARNED_PRIVILEGES } from '../privileges';
import { OneOf, TextUpTo } from '../shapes/primitives';
import { GeneralSettings, LoginSettings, SeoSettings, SmtpSettings, WriteSettings } from '../shapes/settings';
import { RateLimits, UsersSettings } from '../shapes/settings';

const Level = OneOf([1, 2, 3, 99], '1 to 3 are presets from lax to strict; 99 is custom');

const threshold = {
  key: OneOf(Object.keys(EARNED_PRIVILEGES).map((action) => `rank.${action}`)),
  value: Type.Integer({ minimum: 1, maximum: MAX_KEY }),
};

const access = 'admin';

// A key that a PUT leaves out keeps its value.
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
    input: Type.Partial(Type.Object({ ...SmtpSettings.properties, test_email_recipient: TextUpTo(500) })),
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
