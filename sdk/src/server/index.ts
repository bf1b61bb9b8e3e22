export type { EditorTool, ExternalIdentity, Identity, LocalIdentity } from '../contract';
export type { ExternalProfile, LoginDeparture, LoginProvider, LoginReturn, LoginStart, UserCenter } from '../contract';
export type {
  HttpReply,
  HttpRequest,
  PostCard,
  PostDocument,
  SearchQuery,
  SiteEvent,
  SiteFacts,
  Statement,
} from '../contract';
export type { Actor, GroupRecord, MemberRecord, Notice, PluginText, Subject, SubjectRef } from '../contract';
export type { CountQuery, FactsFilter, FactsQuery, PostCount, PostFacts } from '../contract';
export type { FieldDefinition, FieldDefinitions, FieldValue, FieldValues, GuardRequests } from '../contract';
export type { RoleChange, RoleHolder, RoleQuery, RoleScope } from '../contract';
export { adviceForError, adviceForHttp, retryDelaySeconds, sendWithRetries, ServiceError } from '../contract';
export { subjectOf, wireIdOf } from '../contract';
export type { RetryAdvice, SettingProblem } from '../contract';
export { isCallError } from './call-error';
export type { Batch, Collection, ContentCall, ContentRead, Host, PluginTypes, Translate } from './host';
export { Html, html, type HtmlPart } from './html';
export { definePlugin, type Guard, type ServerPlugin } from './plugin';
export { change, hold, raw, refuse, stream, type StreamReply } from './replies';
export type { CommandRequest, RouteRequest, ViewRequest } from './requests';
