import Ajv from 'ajv';
import semver from 'semver';
import { SDK_VERSION, SUPPORTED_SDK_VERSIONS } from '../version';
import { defectOfField } from './fields';
import type { ImporterDefinition } from './importers';
import { PLUGIN_FILES } from './layout';
import { Manifest, type Permission } from './manifest';
import type { SettingsSchema } from './settings-schema';
import { typesOf } from './types';
import { VIEW_SLOTS } from './views';

/** The first parts of the site's own addresses, present and planned. Settings pages share `/admin/<slug>`. */
const SITE_PATHS =
  `403 404 50x admin answer badges healthz install installation maintenance posts privacy questions review
  search sitemap static tags tos uploads user-center users`.split(/\s+/);
const SITE_PAGES =
  `account answers audit backups badges branding css-html dashboard general import installed-plugins interface invitations legal limits login
  maintenance notify privileges profile questions seo settings-users smtp themes tokens users write`.split(/\s+/);

const KEYS_OF_ONE_TYPE = {
  editor_tools: 'editor',
  login_method: 'connector',
  login_tab: 'connector',
  user_center: 'connector',
  search_by: 'search',
} as const;

/** The permission that each use of a manifest needs. */
const NEEDS: [what: string, Permission, isUsed: (manifest: Manifest) => unknown][] = [
  ['collections need', 'storage', ({ collections }) => collections],
  ['roles need', 'members', ({ roles }) => roles],
  ['guards need', 'guard', ({ guards }) => guards?.length],
  ['the permission "moderate" needs', 'bot', ({ permissions }) => permissions?.includes('moderate')],
  ['events about searches need', 'members', ({ events }) => events?.some((name) => name.startsWith('search.'))],
];

// Each of these schemas checks only a few values, so compiling it quickly matters more than running it quickly.
const newAjv = (): Ajv =>
  new Ajv({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });

let lastingAjv: Ajv | undefined;

/** Keeps the manifest's schema and JSON Schema's own compiled. Plugins' schemas get an ajv each, to be forgotten with it. */
const sharedAjv = (): Ajv => (lastingAjv ??= newAjv());

function violationOf(schema: object, value: unknown, ajv = newAjv()): string | undefined {
  if (ajv.validate(schema, value)) return undefined;
  const { instancePath = '', message, params = {} } = ajv.errors?.[0] ?? {};
  const { additionalProperty, allowedValues } = params as { additionalProperty?: string; allowedValues?: string[] };
  const detail = additionalProperty ?? allowedValues?.join(', ');
  return [instancePath.slice(1) || 'it', message, detail && `(${detail})`].filter(Boolean).join(' ');
}

function defectOf(schema: object): string | undefined {
  try {
    void sharedAjv().validateSchema(schema, true);
    void newAjv().compile(schema);
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** The picker of spaces gives a list of keys, and nothing else does. */
function* pickerProblems(
  where: string,
  { properties }: SettingsSchema,
  isInGroup = false,
): Generator<string, undefined> {
  for (const [name, { type, items, 'x-widget': widget }] of Object.entries(properties)) {
    const holdsKeys = type === 'array' && items?.type === 'integer';
    if (widget === 'spaces' && !holdsKeys) yield `${where}/${name} picks spaces, and so must be an array of integers`;
    if (widget !== 'spaces' && (holdsKeys || (isInGroup && type === 'array')))
      yield `${where}/${name} can be such an array only with "x-widget": "spaces"`;
    if (items?.type === 'object') yield* pickerProblems(`${where}/${name}`, items, true);
  }
}

function* settingProblems(
  { routes = {} }: Manifest,
  where: string,
  schema: SettingsSchema,
): Generator<string, undefined> {
  const defect = defectOf(schema);
  if (defect) yield `${where} is no JSON Schema: ${defect}`;
  yield* pickerProblems(where, schema);
  for (const [name, setting] of Object.entries(schema.properties)) {
    const { items, writeOnly, 'x-action': action } = setting;
    const holdsSecret =
      writeOnly || (items?.type === 'object' && Object.values(items.properties).some((inner) => inner.writeOnly));
    if (holdsSecret && setting['x-public']) yield `${where}/${name} cannot be both secret and public`;
    if (writeOnly && setting.type !== 'string') yield `${where}/${name} is secret, and so must be a string`;
    if (setting.type === 'array' && !items) yield `${where}/${name} must say what its items are`;
    if (action && !(action in routes)) yield `${where}/${name} calls "${action}", which is not among the routes`;
    if (setting.default !== undefined && violationOf(setting, setting.default))
      yield `${where}/${name} has a default that it would refuse`;
  }
}

function* capabilityProblems(manifest: Manifest): Generator<string, undefined> {
  const { fields = {}, commands = {}, views = {}, pages = [], slots = [] } = manifest;
  for (const [name, field] of Object.entries(fields)) {
    const defect = defectOfField(name, field);
    if (defect) yield `the field ${name} ${defect}`;
  }
  for (const [name, { input }] of Object.entries(commands)) {
    const defect = input && defectOf(input);
    if (defect) yield `the input of the command ${name} is no JSON Schema: ${defect}`;
  }
  for (const name of Object.keys(views)) {
    if (!Object.hasOwn(VIEW_SLOTS, name) && !pages.some(({ path }) => path === name))
      yield `the view ${name} must be named after the path of one of its pages, or after one of the slots ${Object.keys(VIEW_SLOTS).join(', ')}`;
  }
  for (const { path, setting } of pages) {
    if (setting && manifest.settings?.properties[setting]?.type !== 'boolean')
      yield `the page ${path} depends on "${setting}", which is no boolean setting`;
  }
  if (manifest.classes && !manifest.views && !typesOf(manifest).includes('render'))
    yield 'classes is only for the type render, and for views';
  if (manifest.post_selector && !slots.includes('post')) yield 'post_selector is only for the slot post';
}

function* importerProblems({ name, options = {} }: ImporterDefinition): Generator<string, undefined> {
  if (['answer', 'archive', 'help', 'stack-exchange'].includes(name))
    yield `the importer's name ${name} is one of the site's own`;
  for (const option of Object.keys(options))
    if (/^(data|dry-run|help|plugin|version|no-.*)$/.test(option))
      yield `the importer's option ${option} means something else on the command line`;
}

function* problemsOf(manifest: Manifest): Generator<string, undefined> {
  if (!semver.valid(manifest.version)) yield 'version must be a semantic version, such as 1.0.0';
  if (!semver.validRange(manifest.sdk)) yield `sdk must be a range of versions, such as ^${SDK_VERSION}`;
  if (SITE_PAGES.includes(manifest.slug_name))
    yield `slug_name ${manifest.slug_name} is the name of one of the site's own pages`;
  for (const [what, permission, isUsed] of NEEDS) {
    if (isUsed(manifest) && !manifest.permissions?.includes(permission)) yield `${what} the permission "${permission}"`;
  }
  yield* capabilityProblems(manifest);
  if (manifest.importer) yield* importerProblems(manifest.importer);

  for (const [key, type] of Object.entries(KEYS_OF_ONE_TYPE)) {
    if (key in manifest && !typesOf(manifest).includes(type)) yield `${key} is only for the type ${type}`;
  }
  for (const { path } of manifest.pages ?? []) {
    if (SITE_PATHS.includes(path.split('/')[1] ?? '')) yield `the page ${path} is under one of the site's own paths`;
  }
  if (manifest.login_tab !== undefined && manifest.settings?.properties[manifest.login_tab]?.type !== 'string')
    yield `login_tab names "${manifest.login_tab}", which is no text setting`;
  for (const [name, { input, callback_title: title }] of Object.entries(manifest.routes ?? {})) {
    if (title && !name.endsWith('/:provider')) yield `"${name}" has a callback_title, and so must end in /:provider`;
    const defect = input && defectOf(input);
    if (defect) yield `the input of "${name}" is no JSON Schema: ${defect}`;
  }
  if (manifest.settings) yield* settingProblems(manifest, 'settings', manifest.settings);
  if (manifest.user_settings) yield* settingProblems(manifest, 'user_settings', manifest.user_settings);
}

/** Reads the text of a `plugin.json`, or throws with the first thing that is wrong in it. */
export function parseManifest(text: string): Manifest {
  try {
    const content: unknown = JSON.parse(text.trim());
    const problem = violationOf(Manifest, content, sharedAjv()) ?? problemsOf(content as Manifest).next().value;
    if (problem) throw new Error(problem);
    return content as Manifest;
  } catch (error) {
    throw new Error(`${PLUGIN_FILES.manifest} is not valid: ${(error as Error).message}`, { cause: error });
  }
}

/** Whether a plugin that asks for this range of SDK versions can run here. */
export function runsOnThisSdk(range: string): boolean {
  return SUPPORTED_SDK_VERSIONS.some((version) => semver.satisfies(version, range));
}

/** The files that a built plugin must have for what its manifest promises. */
export function requiredFiles(manifest: Manifest): string[] {
  const commands = Object.values(manifest.commands ?? {});
  const needsServer =
    manifest.routes ??
    manifest.events ??
    manifest.schedules ??
    manifest.data_version ??
    manifest.guards ??
    manifest.views ??
    manifest.importer ??
    commands.find(({ dialog }) => !dialog) ??
    typesOf(manifest).some((type) => ['connector', 'search', 'captcha', 'reviewer'].includes(type));
  const needsBrowser =
    manifest.slots?.length ||
    manifest.pages?.some(({ path }) => !manifest.views?.[path]) ||
    commands.some(({ dialog }) => dialog);
  return [
    ...(needsServer ? [PLUGIN_FILES.server] : []),
    ...(manifest.styles ? [PLUGIN_FILES.styles] : []),
    ...(manifest.languages ?? []).map((code) => `${PLUGIN_FILES.languages}/${code}.json`),
    ...(needsBrowser ? [`${PLUGIN_FILES.browser}/${PLUGIN_FILES.remoteEntry}`] : []),
  ];
}
