export type { EditorTool, ExternalIdentity, Identity, LocalIdentity } from '../contract';
export type { ExternalProfile, LoginDeparture, LoginProvider, LoginReturn, LoginStart, UserCenter } from '../contract';
export type { HttpReply, HttpRequest, PostCard, PostDocument, SiteEvent, SiteFacts, Statement } from '../contract';
export type { HttpStreamReply, HttpStreamRequest } from '../contract';
export type { Actor, GroupRecord, MemberRecord, Notice, PluginText, Subject, SubjectRef } from '../contract';
export type { Mark, MarkRequest, SearchPurpose, SearchQuery, SearchRanking, SearchRequest } from '../contract';
export type { CountQuery, FactsFilter, FactsQuery, PostCount, PostFacts } from '../contract';
export type { FieldDefinition, FieldDefinitions, FieldValue, FieldValues, GuardRequests } from '../contract';
export type { AccountChanges, DirectoryGroupChange, NewDirectoryAccount } from '../contract';
export type { Provisioned, ProvisioningRules } from '../contract';
export type {
  ErasureStep,
  MemberErasure,
  MemberExport,
  MemberExportRequest,
  MemberMerge,
  PostErasure,
  TextErasure,
} from '../contract';
export type { RoleChange, RoleHolder, RoleQuery, RoleScope } from '../contract';
export { adviceForError, adviceForHttp, retryDelaySeconds, sendWithRetries, ServiceError } from '../contract';
export { foldText, MARK_LIMIT, subjectOf, wallClock, wireIdOf } from '../contract';
export type { RetryAdvice, SettingProblem } from '../contract';
export { ARCHIVE_VERSION, archiveLink, type ArchiveRecord } from '../contract';
export { ImportError, type Importer, type ImportSource } from './importer';
export { openImportSource } from './import-source';
export { isCallError } from './call-error';
export type { Batch, Collection, ContentCall, ContentRead, Host, PluginTypes, Translate } from './host';
export { Html, html, type HtmlPart } from './html';
export { definePlugin, type Guard, type ServerPlugin } from './plugin';
export { change, hold, raw, refuse, stream, type StreamReply } from './replies';
export type { CommandRequest, RouteRequest, ViewRequest } from './requests';
