import {
  type Access as AccessLevel,
  type Call,
  type CallName,
  CALLS,
  type Calls,
  type Envelope,
  type Input,
  type Reply,
  routeOf,
} from '@askloom/sdk/contract';
import type { TObject } from '@sinclair/typebox';
import type { Request, RequestHandler, Response } from 'express';
import type { Cache } from '../database';
import { Refusal } from '../errors';
import type { Environment } from '../kernel';
import type { Translate } from '../languages';
import { validated } from '../validation';
import { languageAskedBy } from './accept-language';
import type { Member, Viewer } from './access';
import { CallQueues } from './call-queues';
import { Piece } from './compression';
import { failure, sendEnvelope, sendJson, success } from './envelope';
import { readBody, readQuery, readUpload, storable } from './input';
import { ensureInScope, scopeFor } from './scopes';
import { SharedLoads } from './shared-loads';
import { isCacheable, VISITOR_REPLIES } from './visitor-cache';

/** What a request says about who sends it. */
export interface Caller {
  token: string;
  language: string;
  ip: string;
  userAgent?: string;
  /** The call is part of rendering a page on the server. */
  forPage: boolean;
  /** The member whose cookie came with that page's request. */
  pageViewer?: Member;
  /** The account of the plugin that is calling. Only this and `pageViewer` let a caller in without a token. */
  bot?: Member;
  /** A handler gives this what must be done again for each visitor who is sent the same page. */
  onReuse?: (repeat: (visitor: Caller) => void) => void;
  /** The call is a plugin's own, which a private site lets read what a visitor could on a public one. */
  forPlugin?: { readsRestricted: boolean; spaceIds?: number[] };
  /** The reply is for a page that nobody has opened yet. */
  isPrefetch?: boolean;
  /** True once the caller has hung up. */
  isAbandoned?: () => boolean;
  /** These two are absent when the call does not come over HTTP. */
  cookies?: string;
  setCookie?: (cookie: string) => void;
}

/** All that the kernel knows of a request's `Access`. A site's gate adds what its own rules need. */
export interface BasicAccess {
  viewer: Viewer;
}

/** Lets a caller in at a level and returns their access, or throws the refusal. */
export type Gate<Access extends BasicAccess = BasicAccess> = (level: AccessLevel, caller: Caller) => Promise<Access>;

type ViewerOf<Name extends CallName> = Calls[Name]['access'] extends 'public' | 'optional' | 'install'
  ? Viewer
  : Member;

interface CallContext<Name extends CallName, Access> extends Caller {
  input: Input<Name>;
  /** For a call that takes an upload. */
  file?: Buffer;
  filename?: string;
  viewer: ViewerOf<Name>;
  access: Access & { viewer: ViewerOf<Name> };
  t: Translate;
}

type Result<Name extends CallName> = Calls[Name] extends { reply: object } ? Reply<Name> : void;

type Handler<Name extends CallName, Access> = (
  context: CallContext<Name, Access>,
) => Result<Name> | Promise<Result<Name>>;

type AnyContext = Caller & { input: unknown; file?: Buffer; viewer: Viewer; t: Translate };

type AnyHandler = (context: AnyContext) => unknown;

/** Stands around the handler of a call that has passed the gate and validation. */
export type Interceptor = (name: string, context: AnyContext, proceed: () => unknown) => unknown;

interface Given {
  input: unknown;
  file?: Buffer;
  filename?: string;
}

type Read = (call: Call, schema: TObject) => Promise<Given>;

const CALL_NAMES = Object.keys(CALLS) as CallName[];

const NAMES_BY_ROUTE = new Map(CALL_NAMES.map((name) => [`${routeOf(name).method} ${routeOf(name).path}`, name]));

const CALLS_AT_ONCE = 8;

const API_PATH = /^\/(answer|installation)\//;

export function callerOf(request: Request): Caller {
  const { socket } = request;
  return {
    token: (request.headers.authorization ?? '').replace(/^Bearer\b\s*/i, ''),
    language: languageAskedBy(request),
    ip: request.ip ?? '',
    userAgent: request.headers['user-agent'],
    forPage: false,
    isPrefetch: request.headers.purpose === 'prefetch' || request.method === 'HEAD',
    isAbandoned: () => socket.destroyed,
  };
}

export function httpCallerOf(request: Request, response: Response): Caller {
  const setCookie = (cookie: string): void => void response.append('Set-Cookie', cookie);
  return { cookies: request.headers.cookie, setCookie, ...callerOf(request) };
}

function readerOf(request: Request, response: Response): Read {
  return async ({ upload }, schema) => {
    if (request.method === 'GET') return { input: readQuery(request, schema) };
    if (!upload || !request.is('multipart')) return { input: await readBody(request, response) };
    const input = await readUpload(request, response, upload.maxBytes);
    return { input, file: request.file?.buffer, filename: request.file && storable(request.file.originalname) };
  };
}

/** Serves the contract's calls. Each passes the gate, then validation, then its handler. */
export class Api<Access extends BasicAccess = BasicAccess> {
  /** Where requests wait for their turn. A call that is made without HTTP has waited in some other queue. */
  readonly queues = new CallQueues(CALLS_AT_ONCE);
  private readonly handlers = new Map<string, AnyHandler>();
  private readonly interceptors: Interceptor[] = [];

  constructor(
    private readonly environment: Environment,
    readonly gate: Gate<Access>,
    /** Where replies to visitors are cached. */
    private readonly cache?: Cache,
  ) {}

  on<Name extends CallName>(name: Name, handler: Handler<Name, Access>): void {
    if (this.handlers.has(name)) throw new Error(`The call "${name}" has two handlers`);
    this.handlers.set(name, handler as AnyHandler);
  }

  intercept(interceptor: Interceptor): void {
    this.interceptors.push(interceptor);
  }

  /** Fails at start-up, rather than on a request, when a call that this API serves has no handler. */
  assertHandles(serves: (call: Call) => boolean): void {
    const missing = CALL_NAMES.filter((name) => serves(CALLS[name]) && !this.handlers.has(name));
    if (missing.length > 0) throw new Error(`These calls have no handler: ${missing.join(', ')}`);
  }

  /** Makes a call without HTTP, under the same rules. */
  invoke(name: string, caller: Caller, input: object = {}): Promise<Envelope> {
    return this.dispatch(name, caller, () => Promise.resolve({ input }));
  }

  /** Runs a GET's handler for a caller who has passed the gate, so that a write can reply with what it has made. */
  async read<Name extends CallName & `GET ${string}`>(
    name: Name,
    context: Omit<CallContext<Name, Access>, 'input'>,
    input: Input<Name>,
  ): Promise<Reply<Name>> {
    return (await this.handlers.get(name)?.({ ...context, input })) as Reply<Name>;
  }

  middleware(): RequestHandler {
    const { cache } = this;
    const misses = cache && new SharedLoads<Piece | Envelope>(cache);

    return async (request, response, next) => {
      if (!API_PATH.test(request.path)) return next();
      const name = NAMES_BY_ROUTE.get(`${request.method} ${request.path}`) ?? '';
      const caller = httpCallerOf(request, response);
      const read = readerOf(request, response);
      if (!misses || caller.token !== '' || !isCacheable(name))
        return sendEnvelope(response, await this.dispatch(name, caller, read, this.queues));

      const key = `${caller.language} ${request.url}`;
      const reply =
        cache.get(VISITOR_REPLIES, key) ??
        (await misses.get(key, caller, async (isAbandoned) => {
          const { value: envelope, keep } = await cache.load(() =>
            this.dispatch(name, { ...caller, isAbandoned }, read, this.queues),
          );
          if (envelope.code !== 200) return envelope;
          const body = new Piece(JSON.stringify(envelope));
          keep(VISITOR_REPLIES, key, body);
          return body;
        }));
      if (reply instanceof Piece) sendJson(response, 200, reply);
      else sendEnvelope(response, reply);
    };
  }

  private async dispatch(name: string, caller: Caller, read: Read, queues?: CallQueues): Promise<Envelope> {
    const { languages, log } = this.environment;
    const t = languages.translator(caller.language);
    try {
      const call = (CALLS as Record<string, Call | undefined>)[name];
      if (!call) throw new Refusal('base.not_found');
      const access = await this.gate(call.access, caller);
      const { viewer } = access;
      ensureInScope(viewer, scopeFor(call, name.startsWith('GET ')));
      const handler = this.handlers.get(name);
      if (!handler) throw new Refusal('base.not_found');

      const readInput = (): Promise<Given> | undefined => call.input && read(call, call.input);
      const handle = (given?: Given): unknown => {
        const input = call.input && validated(call.input, given?.input);
        // With a spread, Node.js 20 would make a new hidden class for each call.
        const context = Object.assign({}, caller, {
          input,
          file: given?.file,
          filename: given?.filename,
          viewer,
          access,
          t,
        });
        return this.interceptors.reduceRight<() => unknown>(
          (proceed, around) => () => around(name, context, proceed),
          () => handler(context),
        )();
      };
      const requester = { viewer, isAbandoned: caller.isAbandoned };
      return success(await (queues ? queues.run(name, requester, readInput, handle) : handle(await readInput())), t);
    } catch (error) {
      return failure(error, t, log.child({ call: name }));
    }
  }
}
