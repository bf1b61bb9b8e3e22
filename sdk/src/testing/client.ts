import { requestOf, type CallName, type Envelope, type InputArguments, type Reply } from '../contract';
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
  async attemptRoute(slug: string, route: string, input?: object): Promise<Envelope> {
    const name = route.replace(' ', ` plugins/${slug}/`);
    const response = await this.send(name, input, requestOf(name, input).body, { 'Content-Type': 'application/json' });
    const text = await response.text();
    return text.startsWith('{"code":')
      ? (JSON.parse(text) as Envelope)
      : { code: response.status, reason: '', msg: '', data: text };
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
    body?: string | FormData,
    headers?: Record<string, string>,
  ): Promise<Response> {
    const { method, path } = requestOf(name, input);
    return fetch(this.siteUrl + path, { method, body, headers: { Authorization: this.token, ...headers } });
  }

  private async checked(name: CallName, response: Response): Promise<Envelope> {
    const envelope = (await response.json()) as Envelope;
    checkReply(name, response.status, envelope);
    return envelope;
  }
}
