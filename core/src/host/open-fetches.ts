import { StringDecoder } from 'node:string_decoder';
import type { HttpStreamRequest } from '@askloom/sdk/contract';
import { LimitError } from '../kernel/errors';
import { type OutboundRules, type OutboundStream, streamOutside } from '../kernel/outbound';

const MAX_OPEN = 50;

interface OpenFetch {
  controller: AbortController;
  /** A character may be split between two chunks. */
  decoder: StringDecoder;
  /** Frees the place of one that the plugin has forgotten. */
  expiry: NodeJS.Timeout;
  body?: OutboundStream['body'];
}

/** The replies that one plugin process is reading piece by piece. */
export class OpenFetches {
  private readonly fetches = new Map<number, OpenFetch>();

  async open(id: number, request: HttpStreamRequest, rules: OutboundRules): Promise<Omit<OutboundStream, 'body'>> {
    this.close(id);
    if (this.fetches.size >= MAX_OPEN) throw new LimitError(`More than ${MAX_OPEN} streamed requests are open`);
    const controller = new AbortController();
    const opening = streamOutside(request, { ...rules, signal: controller.signal });
    const expiry = setTimeout(() => this.close(id), rules.timeoutMs).unref();
    const fetch: OpenFetch = { controller, decoder: new StringDecoder(), expiry };
    this.fetches.set(id, fetch);
    const { body, ...head } = await this.closingOnFailure(id, opening);
    fetch.body = body;
    return head;
  }

  /** Null at its end. */
  async read(id: number): Promise<string | null> {
    const fetch = this.fetches.get(id);
    if (!fetch?.body) throw new Error('The request has been closed, or its time is up');
    const { done, value } = await this.closingOnFailure(id, fetch.body.next());
    if (!done) return fetch.decoder.write(value);
    this.close(id);
    return null;
  }

  close(id: number): void {
    const fetch = this.fetches.get(id);
    this.fetches.delete(id);
    clearTimeout(fetch?.expiry);
    fetch?.controller.abort();
  }

  closeAll(): void {
    for (const id of this.fetches.keys()) this.close(id);
  }

  private closingOnFailure<Result>(id: number, work: Promise<Result>): Promise<Result> {
    return work.catch((error: unknown) => {
      this.close(id);
      throw error;
    });
  }
}
