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
export { adviceForError, adviceForHttp, retryDelaySeconds, sendWithRetries, ServiceError } from '../contract';
export type { RetryAdvice, SettingProblem } from '../contract';
export type { Collection, ContentCall, Host, PluginTypes } from './host';
export { definePlugin, type ServerPlugin } from './plugin';
export { raw, refuse, type RouteRequest } from './routes';
