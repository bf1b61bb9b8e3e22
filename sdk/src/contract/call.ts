import type { TObject, TSchema } from '@sinclair/typebox';
import type { TokenScope } from './roles';

/**
 * Who may make a call.
 *
 * - `public`: anyone, even on a private site.
 * - `optional`: anyone, and a token personalises the reply; a private site wants an activated member.
 * - `login`: any valid token, even of an unverified or suspended account.
 * - `activated`: a member who is verified and not suspended.
 * - `moderator`: staff, or a member who moderates some space.
 * - `staff`: an activated moderator or admin.
 * - `admin`: an activated admin.
 * - `install`: whoever is running the wizard, before the site exists.
 */
export type Access = 'public' | 'optional' | 'login' | 'activated' | 'moderator' | 'staff' | 'admin' | 'install';

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** Everything that server, shell, tests and `/openapi.json` know about one HTTP call. */
export interface Call {
  summary: string;
  access: Access;
  /**
   * The least scope with which an API token may make the call. Without it, that is `admin` for an admin's call,
   * `read` for any other GET, and `write` for the rest. A call that would give a token's holder a way in that
   * outlasts the token has `none`, and needs a login.
   */
  scope?: TokenScope | 'none';
  /** The call changes nothing and gives every visitor the same reply, which the server may therefore cache. */
  cacheable?: boolean;
  /** The query of a GET; the JSON body of any other method. */
  input?: TObject;
  /** The body may also be a multipart form, with the input as its fields and a file named `file`. */
  upload?: { maxBytes: number };
  /** The envelope's `data`, which is null when this is absent. */
  reply?: TSchema;
}

/** Defines calls by name: the method, a space, and the path in the short form that `routeOf` expands. */
export function defineCalls<const Calls extends Record<`${Method} ${string}`, Call>>(calls: Calls): Calls {
  return calls;
}

/** The frame of every JSON reply. `code` repeats the HTTP status. */
export interface Envelope<Data = unknown> {
  code: number;
  reason: string;
  msg: string;
  data: Data;
}

/** One entry of the `data` of a 400 that blames fields of the request. */
export interface FieldError {
  error_field: string;
  error_msg: string;
}
