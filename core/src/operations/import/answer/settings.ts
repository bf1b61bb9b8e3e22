import { CALLS, EARNED_PRIVILEGES, MAX_KEY } from '@askloom/sdk/contract';
import type { TObject } from '@sinclair/typebox';
import { isTimeZone } from '../../../kernel/clock';
import { sql, type Tx } from '../../../kernel/database';
import { conforms } from '../../../kernel/validation';
import { DEFAULT_COLOUR, type SettingGroups } from '../../../modules/1-base/site';
import { withNearestBase } from '../../../modules/2-members/reputation';
import type { Report } from '../report';
import type { Staging } from '../staging';
import { type AnswerContext, badgeNamed } from './members';
import { objectIn, oldBadges, oldConfig, oldSettings } from './tables';
import { domainRulesFor, encryptionFor, unescaped } from './translate';

const MAIL_CONFIG = 'email.config';

type Values = Record<string, unknown>;

/** Rows of `site_info` in the order in which they count. Answer 2.0 wrote new ones, and left the old ones stale. */
const TYPES = `general seo branding login users interface write legal theme css-html privileges
  questions tags advanced interface_settings users_settings policies security`.split(/\s+/);

/** Our groups whose keys are Answer's too, with the call whose schema says what each may hold. */
const GROUPS = {
  general: 'PUT admin/siteinfo/general',
  interface: 'PUT admin/siteinfo/interface',
  branding: 'PUT admin/siteinfo/branding',
  login: 'PUT admin/siteinfo/login',
  users: 'PUT admin/siteinfo/users',
  write: 'PUT admin/siteinfo/write',
  seo: 'PUT admin/siteinfo/seo',
  theme: 'PUT admin/siteinfo/theme',
  custom: 'PUT admin/siteinfo/custom-css-html',
  smtp: 'PUT admin/setting/smtp',
} as const;

/** Keys that none of those groups has, but that come over by other ways or only describe Answer's own forms. */
const READ_ELSEWHERE =
  /^((recommend|reserved)_tags|level|custom_privileges|theme_options|test_email_recipient)$|_(original|parsed)_text$/;

/** Every setting under its key, which no two of Answer's groups give different meanings. */
export async function readSettings({ db }: Staging): Promise<Values> {
  const rows = await db.select(oldSettings, sql`ORDER BY id`);
  const groups = TYPES.map((type) => objectIn<Values>(rows.findLast((row) => row.type === type)?.content));
  const mail = objectIn<Values>((await db.find(oldConfig, { key: MAIL_CONFIG }))?.value);
  return Object.fromEntries(
    [...groups, mail].flatMap((group) => Object.entries(group)).filter(([, value]) => value !== null),
  );
}

/** What differs here. A value that is undefined leaves the site's own. */
function adapted({ site, rewrite }: AnswerContext, old: Values, report: Report): Values {
  const text = (key: string): string => (typeof old[key] === 'string' ? old[key] : '');
  const list = (key: string): string[] => (Array.isArray(old[key]) ? old[key].map(String) : []);
  const look = objectIn<{ default: Values }>(JSON.stringify(old.theme_config)).default;
  const colour = String(look?.primary_color).toLowerCase();
  if (old.allow_password_login === false)
    report.notes.push('Password login stays on, since Answer’s connectors do not run here.');
  if (text('language') && !site.languages.has(text('language')))
    report.notes.push(`The language ${text('language')} is not installed, so the site keeps its own.`);
  return {
    ...old,
    ...Object.fromEntries(Object.keys(site.settings.current.branding).map((key) => [key, rewrite(text(key))])),
    site_url: undefined,
    allow_password_login: undefined,
    theme: undefined,
    ...Object.fromEntries(
      ['name', 'short_description', 'description'].map((key) => [key, unescaped(text(key)) || undefined]),
    ),
    ...domainRulesFor(list('allow_email_domains'), report.notes),
    encryption:
      'smtp_port' in old
        ? text('encryption').toUpperCase() || encryptionFor(old.smtp_port, text('smtp_password'), report.notes)
        : undefined,
    authorized_attachment_extensions: list('authorized_attachment_extensions').map((extension) =>
      extension.trim().toLowerCase().replace(/^\./, ''),
    ),
    language: site.languages.has(text('language')) ? old.language : undefined,
    time_zone: isTimeZone(text('time_zone')) ? old.time_zone : undefined,
    color_scheme: text('color_scheme') || undefined,
    gravatar_base_url: text('gravatar_base_url') || undefined,
    robots: text('site_url')
      ? text('robots').replaceAll(text('site_url'), site.settings.current.general.site_url)
      : old.robots,
    theme_config: look && {
      default: {
        navbar_style: look.navbar_style === 'light' ? 'light' : 'colored',
        primary_color: /^#[\da-f]{6}$/.test(colour) ? colour : DEFAULT_COLOUR,
      },
    },
  };
}

/** Answer's `rank.*` rows are the thresholds in force, and -1 means that only a role will do. */
async function privilegesOf({ site, staging }: AnswerContext, old: Values): Promise<SettingGroups['privileges']> {
  const rows = await staging.db.select(oldConfig, sql`WHERE key LIKE 'rank.%'`);
  const thresholds = rows.map(({ key, value }) => [key.slice('rank.'.length), Number(value)] as const);
  const known = thresholds.filter(([action, value]) => action in EARNED_PRIVILEGES && Number.isInteger(value));
  const custom = Object.fromEntries(
    known.map(([action, value]) => [action, value < 0 ? MAX_KEY : Math.min(Math.max(value, 1), MAX_KEY)]),
  );
  const own = site.settings.current.privileges;
  const level = ([1, 2, 3] as const).find((preset) => preset === old.level) ?? (known.length > 0 ? 99 : own.level);
  return withNearestBase({ ...own, level, custom });
}

/** Returns how to save the settings. A value that this site would refuse from an admin is left out. */
export async function prepareSettings(
  context: AnswerContext,
  old: Values,
  report: Report,
): Promise<(tx: Tx) => Promise<void>> {
  const { site, staging, rewrite } = context;
  const values = adapted(context, old, report);
  const groups = new Map<keyof SettingGroups, object>();
  for (const [name, call] of Object.entries(GROUPS) as [keyof typeof GROUPS, (typeof GROUPS)[keyof typeof GROUPS]][]) {
    const given = Object.entries((CALLS[call].input as TObject).properties).filter(
      ([key]) => values[key] !== undefined && key in site.settings.current[name],
    );
    const valid = given.filter(([key, schema]) => conforms(schema, values[key]));
    for (const [key] of given.filter((entry) => !valid.includes(entry) && values[entry[0]] !== ''))
      report.leaveOut(`setting "${key}", whose value this site cannot take`);
    groups.set(name, Object.fromEntries(valid.map(([key]) => [key, values[key]])));
  }

  const known = new Set(
    Object.keys(GROUPS).flatMap((name) => Object.keys(site.settings.current[name as keyof typeof GROUPS])),
  );
  for (const [key, value] of Object.entries(old)) {
    if (known.has(key) || READ_ELSEWHERE.test(key) || value === '') continue;
    report.leaveOut(`setting "${key}", which this site does not have`);
  }

  const [tos, privacy] = [old.terms_of_service_original_text, old.privacy_policy_original_text].map((text) =>
    typeof text === 'string' ? rewrite(text) : undefined,
  );
  const inactive = await staging.db.select(oldBadges, sql`WHERE status <> 1`);
  groups.set('legal', { tos, privacy });
  groups.set('privileges', await privilegesOf(context, old));
  groups.set('badges', { inactive: inactive.flatMap(({ name }) => badgeNamed(name)?.id ?? []) });
  report.count('groups of settings', groups.size);
  return async (tx) => {
    for (const [name, changes] of groups) await site.settings.save(tx, name, changes);
  };
}
