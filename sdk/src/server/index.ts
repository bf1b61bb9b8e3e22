export type { ExternalIdentity, Identity, LocalIdentity } from '../contract';
export type { PostDocument, SearchQuery, SiteEvent, Statement } from '../contract';
export type { Host } from './host';
export { definePlugin, type ServerPlugin } from './plugin';
