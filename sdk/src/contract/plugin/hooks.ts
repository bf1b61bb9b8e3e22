import { Type, type Static } from '@sinclair/typebox';
import type { SiteEvent } from '../events';
import { MAX_KEY } from '../ids';
import { Nullable, OneOf, Text, TextUpTo } from '../shapes/primitives';
import { type CommandCall, CommandResult } from './commands';
import { ExternalIdentity, ExternalProfile, LocalIdentity, LoginDeparture, LoginProvider } from './connectors';
import type { LoginReturn, LoginStart } from './connectors';
import { FieldDefinitions } from './fields';
import type { GuardCall } from './guards';
import { EditorTool } from './manifest';
import {
  ErasureStep,
  type MemberErasure,
  MemberExport,
  type MemberExportRequest,
  type MemberMerge,
  type PostErasure,
  type TextErasure,
} from './privacy';
import { REPLY_KIND, type RefusalReply, type RouteCall, type RouteReply } from './replies';
import { Verdict, type Submission } from './reviewers';
import { type MarkRequest, Marks, SearchIds, type SearchQuery, SearchRanking, type SearchRequest } from './search';
import type { SettingValues } from './settings-schema';
import { PluginText } from './texts';
import { type ViewCall, ViewResult } from './views';

const Key = Type.Integer({ minimum: 1, maximum: MAX_KEY });

const Html = TextUpTo(4_000_000);

const Refusal = Type.Unsafe<RefusalReply>(
  Type.Object({
    [REPLY_KIND]: Type.Literal('refusal'),
    status: OneOf([400, 401, 403, 404, 409, 429, 503]),
    message: PluginText,
    field: Type.Optional(Type.String()),
  }),
);

const Change = Type.Object({ [REPLY_KIND]: Type.Literal('change'), changes: Type.Object({}) });

const Hold = Type.Object({ [REPLY_KIND]: Type.Literal('hold'), reason: PluginText });

const head = {
  status: Type.Integer({ minimum: 200, maximum: 599 }),
  headers: Type.Record(Type.String({ pattern: '^[\\w-]+$' }), Type.String({ pattern: '^[ -~]*$' }), {
    additionalProperties: false,
  }),
};

const RouteResult = Type.Unsafe<RouteReply>(
  Type.Union([
    Type.Object({ [REPLY_KIND]: Type.Literal('data') }),
    Refusal,
    Type.Object({ [REPLY_KIND]: Type.Literal('raw'), ...head, body: TextUpTo(10_000_000) }),
    Type.Object({ [REPLY_KIND]: Type.Literal('stream'), ...head, id: Type.Integer() }),
  ]),
);

/** A reason not to save a plugin's settings. A field of a list's group is named as `list.0.field`. */
export const SettingProblem = Type.Object({ field: Text({ min: 1, max: 200 }), message: Text({ min: 1, max: 2000 }) });
export type SettingProblem = Static<typeof SettingProblem>;

/** What the host passes to each function of a server half. */
export interface HookInputs {
  'render.prepare': string;
  'render.parse': string;
  'render.transform': string;
  'search.query': SearchQuery;
  'search.rank': SearchRequest;
  'search.mark': MarkRequest;
  'search.missing': number[];
  'connector.authenticate': Record<string, string>;
  'connector.providers': null;
  'connector.begin': LoginStart;
  'connector.finish': LoginReturn;
  'connector.profile': { provider: string; externalId: string };
  'editor.tools': { userId: number };
  'captcha.create': null;
  'captcha.verify': { secret: string; code: string };
  'reviewer.review': Submission;
  'storage.put': { path: string; base64: string };
  'storage.get': string;
  'storage.delete': string;
  'privacy.exportMember': MemberExportRequest;
  'privacy.eraseMember': MemberErasure;
  'privacy.mergeMember': MemberMerge;
  'privacy.eraseText': TextErasure;
  'privacy.erasePosts': PostErasure;
  guard: GuardCall;
  fields: null;
  command: CommandCall;
  view: ViewCall;
  route: RouteCall;
  /** These two take the id of a route's stream. */
  'stream.next': number;
  'stream.cancel': number;
  checkSettings: SettingValues;
  onSettings: null;
  onSchedule: string;
  onEvents: SiteEvent[];
  onJob: unknown;
}

export type HookName = keyof HookInputs;

/** What each must return. Anything else counts as a failure of the plugin. */
export const HOOK_RESULTS = {
  'render.prepare': Html,
  'render.parse': Html,
  'render.transform': Html,
  'search.query': SearchIds,
  'search.rank': SearchRanking,
  'search.mark': Marks,
  'search.missing': Type.Array(Key),
  'connector.authenticate': Nullable(Type.Union([Refusal, LocalIdentity, ExternalIdentity])),
  'connector.providers': Type.Array(LoginProvider, { maxItems: 50 }),
  'connector.begin': LoginDeparture,
  'connector.finish': Nullable(ExternalIdentity),
  'connector.profile': Nullable(ExternalProfile),
  'editor.tools': Type.Array(EditorTool, { maxItems: 50 }),
  'captcha.create': Type.Object({ challenge: Text({ min: 1, max: 1_000_000 }), secret: TextUpTo(10_000) }),
  'captcha.verify': Type.Boolean(),
  'reviewer.review': Verdict,
  'storage.put': Type.Unknown(),
  'storage.get': Nullable(Type.String()),
  'storage.delete': Type.Unknown(),
  'privacy.exportMember': MemberExport,
  'privacy.eraseMember': Nullable(ErasureStep),
  'privacy.mergeMember': Nullable(ErasureStep),
  'privacy.erasePosts': Nullable(ErasureStep),
  'privacy.eraseText': Type.Unknown(),
  guard: Nullable(Type.Union([Refusal, Change, Hold])),
  fields: FieldDefinitions,
  command: Nullable(Type.Union([Refusal, CommandResult])),
  view: Nullable(ViewResult),
  route: RouteResult,
  /** Null at its end. */
  'stream.next': Nullable(TextUpTo(1_000_000)),
  'stream.cancel': Type.Unknown(),
  checkSettings: Type.Array(SettingProblem, { maxItems: 100 }),
  onSettings: Type.Unknown(),
  onSchedule: Type.Unknown(),
  onEvents: Type.Unknown(),
  onJob: Type.Unknown(),
} satisfies Record<HookName, unknown>;

export type HookResult<Name extends HookName> = Static<(typeof HOOK_RESULTS)[Name]>;
