import {
  requestOf,
  type CallName,
  type CommandOwner,
  type Envelope,
  type InputArguments,
  type Reply,
} from '../contract';
import { checkReply } from './reply-checks';

/** What `Client.call` throws. */
export class CallFailed extends Error {
  constructor(
    name: string,
    readonly envelope: Envelope,
  ) {
    super(
      `${name} failed with ${envelope.code}: ${envelope.msg} ${envelope.data ? JSON.stringify(envelope.data) : ''}`,
    );
  }
}

/** An object is the query of a GET, and otherwise JSON. `URLSearchParams` is a form, and text or bytes go as they are. */
export type RouteInput = object | URLSearchParams | string | Uint8Array;

export interface RouteOptions {
  headers?: Record<string, string>;
}

export function envelopeOf(status: number, text: string): Envelope {
  return text.startsWith('{"code":')
    ? (JSON.parse(text) as Envelope)
    : { code: status, reason: '', msg: '', data: text };
}

/** The body of an input that is not to be sent as JSON, and its usual type. */
function rawBodyOf(input?: RouteInput): [body: string | Uint8Array<ArrayBuffer>, type: string] | undefined {
  if (typeof input === 'string') return [input, 'text/plain'];
  if (input instanceof URLSearchParams) return [input.toString(), 'application/x-www-form-urlencoded'];
  return ArrayBuffer.isView(input) ? [new Uint8Array(input as Uint8Array), 'application/octet-stream'] : undefined;
}

/** Calls a site over HTTP as one person, and checks every reply against the contract. */
export class Client {
  constructor(
    readonly siteUrl: string,
    readonly token = '',
  ) {}

  /** The reply's `data`. Throws unless the call succeeds. */
  async call<Name extends CallName>(name: Name, ...[input]: InputArguments<Name>): Promise<Reply<Name>> {
    const envelope = await this.attempt(name, input as object | undefined);
    if (envelope.code !== 200) throw new CallFailed(name, envelope);
    return envelope.data as Reply<Name>;
  }

  /** The whole envelope, whatever its code. `init` overrides parts of the request, such as its body. */
  async attempt(
    name: CallName,
    input?: object,
    init: { body?: string; headers?: Record<string, string> } = {},
  ): Promise<Envelope> {
    const { body } = requestOf(name, input);
    return this.checked(
      name,
      await this.send(name, input, init.body ?? body, { 'Content-Type': 'application/json', ...init.headers }),
    );
  }

  /** Calls one of a plugin's own routes, such as `GET hello`. The body of a raw reply is given as `data`. */
  async attemptRoute(slug: string, route: string, input?: RouteInput, options?: RouteOptions): Promise<Envelope> {
    const response = await this.fetchRoute(slug, route, input, options);
    return envelopeOf(response.status, await response.text());
  }

  /** The same, giving the response unread: for its headers, or for a stream. */
  fetchRoute(slug: string, route: string, input?: RouteInput, { headers }: RouteOptions = {}): Promise<Response> {
    const name = route.replace(' ', ` plugins/${slug}/`);
    const raw = rawBodyOf(input);
    const values = raw ? undefined : (input as object | undefined);
    const [body, type] = raw ?? [requestOf(name, values).body, 'application/json'];
    return this.send(name, values, body, { 'Content-Type': type, ...headers });
  }

  /** Runs one of a plugin's commands on the post, member or tag with this id, as a reply of the site gives it. */
  attemptCommand(slug: string, name: string, type: CommandOwner, id: string, input?: object): Promise<Envelope> {
    return this.attempt('POST plugin/command', {
      plugin_slug_name: slug,
      name,
      object_type: type,
      object_id: id,
      input,
    });
  }

  /** Makes a call that takes a file, as a multipart form. */
  async upload(
    name: CallName,
    file: Uint8Array,
    fields: Record<string, string> = {},
    filename = 'file',
  ): Promise<Envelope> {
    const form = new FormData();
    for (const [key, value] of Object.entries(fields)) form.set(key, value);
    form.set('file', new Blob([new Uint8Array(file)]), filename);
    return this.checked(name, await this.send(name, undefined, form));
  }

  private send(
    name: string,
    input?: object,
    body?: string | FormData | Uint8Array<ArrayBuffer>,
    given: Record<string, string> = {},
  ): Promise<Response> {
    const { method, path } = requestOf(name, input);
    const headers = new Headers({ Authorization: this.token });
    for (const [key, value] of Object.entries(given)) headers.set(key, value);
    return fetch(this.siteUrl + path, { method, body, headers });
  }

  private async checked(name: CallName, response: Response): Promise<Envelope> {
    const envelope = (await response.json()) as Envelope;
    checkReply(name, response.status, envelope);
    return envelope;
  }
}
