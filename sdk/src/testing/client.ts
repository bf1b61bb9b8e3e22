import { requestOf, type CallName, type Envelope, type InputArguments, type Reply } from '../contract';
import { checkReply } from './reply-checks';

export class CallFailed extends Error {
  constructor(
    name: string,
    readonly envelope: Envelope,
  ) {
    super(`${name} failed: ${JSON.stringify(envelope)}`);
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
    const { method, path, body } = requestOf(name, input);
    const headers = { Authorization: this.token, 'Content-Type': 'application/json', ...init.headers };
    const response = await fetch(this.siteUrl + path, { method, body: init.body ?? body, headers });
    const envelope = (await response.json()) as Envelope;
    checkReply(name, response.status, envelope);
    return envelope;
  }
}
