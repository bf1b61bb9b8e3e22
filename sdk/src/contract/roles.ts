/** The number by which the wire format knows each role. */
export const ROLE_IDS = { user: 1, admin: 2, moderator: 3 } as const;

export type Role = keyof typeof ROLE_IDS;

export type RoleId = (typeof ROLE_IDS)[Role];

/** The values of a member's `mail_status`. */
export const MAIL_STATUS = { verified: 1, unverified: 2 } as const;

/** What an API token may do, from least to most. */
export const TOKEN_SCOPES = ['read', 'write', 'admin'] as const;

export type TokenScope = (typeof TOKEN_SCOPES)[number];
