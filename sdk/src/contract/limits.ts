import { SEARCH_QUERY_LENGTH } from './query-length';

/** The limits that the server enforces and the forms explain. Text lengths count code points. */
export const LIMITS = {
  title: { min: 1, max: 150 },
  questionBody: { min: 1, max: 65_535 },
  answerBody: { min: 6, max: 65_535 },
  comment: { min: 6, max: 600 },
  editSummary: { min: 0, max: 255 },
  reasonText: { min: 0, max: 500 },
  invitations: { min: 0, max: 20 },
  invitedGroups: { min: 0, max: 5 },
  /** Of an article, besides its author. */
  editors: { min: 0, max: 20 },
  editorGroups: { min: 0, max: 5 },
  synonyms: { min: 0, max: 100 },
  tagsPerQuestion: { min: 1, max: 5 },
  tagName: { min: 1, max: 35 },
  name: { min: 2, max: 30 },
  bio: { min: 0, max: 4096 },
  website: { min: 0, max: 500 },
  location: { min: 0, max: 100 },
  /** On a site that has not raised the most. `passwordLengthOf` gives a site's own. */
  password: { min: 8, max: 32 },
  /** What the setting `max_password_length` may be. */
  longestPassword: { min: 32, max: 128 },
  email: { min: 1, max: 500 },
  tokenName: { min: 1, max: 60 },
  longestLoginHours: { min: 0, max: 8760 },
  passkeyName: { min: 1, max: 50 },
  passkeysPerMember: { max: 20 },
  redactedText: { min: 4, max: 5000 },
  tokensPerMember: { min: 0, max: 50 },
  groups: { min: 0, max: 2000 },
  groupName: { min: 1, max: 60 },
  /** How many people one request adds to a group, or removes. */
  groupChange: { min: 0, max: 5000 },
  /** Of a list that gives addresses to members who have none. */
  addressLines: { min: 1, max: 5000 },
  inviteAddresses: { min: 1, max: 500 },
  inviteGroups: { min: 0, max: 20 },
  inviteDays: { min: 1, max: 90 },
  inviteUses: { min: 1, max: 10_000 },
  inviteNote: { min: 0, max: 100 },
  /** A group's mail domains, and apart from them the provider's groups that it follows. */
  groupRules: { min: 0, max: 100 },
  providerGroup: { min: 1, max: 500 },
  spaces: { min: 1, max: 1000 },
  spaceName: { min: 1, max: 60 },
  spaceSlug: { min: 1, max: 40 },
  spaceIcon: { min: 0, max: 16 },
  grantsPerSpace: { min: 0, max: 100 },
  /** What a group or a space is for. */
  summary: { min: 0, max: 500 },
  siteName: { min: 1, max: 30 },
  siteUrl: { min: 1, max: 512 },
  searchQuery: SEARCH_QUERY_LENGTH,
  pageSize: { min: 1, max: 1000 },
  revisionsPerPage: { min: 1, max: 100 },
  port: { min: 1, max: 65_535 },
} as const;

/** The most that an upload may be. An image may have the area of a square with this side. */
export const UPLOAD_LIMITS = { imageBytes: 4 * 2 ** 20, imageSide: 8192, attachmentBytes: 20 * 2 ** 20 } as const;

export interface Range {
  min: number;
  max: number;
}

/** How long a new password may be, on a site with these login settings. */
export function passwordLengthOf(login: { max_password_length: number }): Range {
  return { min: LIMITS.password.min, max: login.max_password_length };
}

/** The length of a text as the limits count it. */
export function lengthOf(text: string): number {
  return Array.from(text).length;
}

/** How long a member who has asked to have their account deleted can change their mind. */
export const DELETION_GRACE_DAYS = 14;
