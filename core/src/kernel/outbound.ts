import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { BlockList, isIP, type LookupFunction } from 'node:net';
import type { HttpRequest } from '@askloom/sdk/contract';

const MAX_REDIRECTS = 5;

// IPv4 rules also cover those addresses when they are mapped into IPv6.
const NOT_PUBLIC =
  `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.168.0.0/16
  198.18.0.0/15 224.0.0.0/3 ::/96 64:ff9b::/96 2002::/16 fc00::/7 fe80::/10 ff00::/8`.split(/\s+/);

const notPublic = new BlockList();
for (const [address = '', bits] of NOT_PUBLIC.map((subnet) => subnet.split('/'))) {
  notPublic.addSubnet(address, Number(bits), isIP(address) === 4 ? 'ipv4' : 'ipv6');
}

export interface OutboundRules {
  /** Addresses that an admin has configured. Their origins may be on a private network; no other may. */
  trusted: string[];
  maxBytes: number;
  timeoutMs: number;
  /** Ends the request sooner. */
  signal?: AbortSignal;
  resolve?: (host: string) => Promise<LookupAddress[]>;
}

export interface OutboundReply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

export interface OutboundStream extends Omit<OutboundReply, 'body'> {
  body: AsyncGenerator<Buffer, void>;
}

const resolveByDns = (host: string): Promise<LookupAddress[]> => lookup(host, { all: true });

/** Checks where a name leads, and pins the connection to that answer, so that a second answer cannot differ. */
async function checkedLookup(
  url: URL,
  { trusted, resolve = resolveByDns }: OutboundRules,
): Promise<LookupFunction | undefined> {
  if (trusted.some((address) => URL.canParse(address) && new URL(address).origin === url.origin)) return undefined;
  const addresses = await resolve(url.hostname.replace(/^\[|\]$/g, ''));
  const [first] = addresses;
  if (!first || addresses.some(({ address, family }) => notPublic.check(address, family === 4 ? 'ipv4' : 'ipv6'))) {
    throw new Error(`${url.host} is on a private network, and no admin has configured it`);
  }
  return (_host, { all }, done) => (all ? done(null, addresses) : done(null, first.address, first.family));
}

async function send(
  { url: address, method, headers, body, encoding }: HttpRequest,
  rules: OutboundRules,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const client = url && { 'http:': http, 'https:': https }[url.protocol];
  if (!client) throw new Error('The address must start with http:// or https://');

  // No pooled connections, since one that was opened on trust could then serve a request that has none.
  const request = client.request(url, {
    method,
    headers: { 'User-Agent': 'Askloom', ...headers },
    signal,
    agent: false,
    lookup: await checkedLookup(url, rules),
  });
  const [response] = (await once(
    request.on('error', () => undefined).end(body && Buffer.from(body, encoding)),
    'response',
  )) as [IncomingMessage];
  return response;
}

/** Credentials do not follow a redirect to another origin, and a body follows only a 307 or a 308. */
function redirected(request: HttpRequest, status: number, location: string): HttpRequest {
  const url = new URL(location, request.url);
  const isSameOrigin = url.origin === new URL(request.url).origin;
  // A body may hold a secret, as headers may, and a request cannot be repeated without it.
  if (status >= 307 && request.body && !isSameOrigin) throw new Error(`It redirects to another origin, ${url.origin}`);
  const headers = isSameOrigin ? request.headers : undefined;
  return status >= 307 ? { ...request, url: url.href, headers } : { url: url.href, headers };
}

async function follow(first: HttpRequest, rules: OutboundRules, signal: AbortSignal): Promise<IncomingMessage> {
  for (let request = first, hops = 0; hops <= MAX_REDIRECTS; hops += 1) {
    const response = await send(request, rules, signal);
    const { statusCode: status = 0, headers } = response;
    if (status < 300 || status > 308 || !headers.location || request.redirect === 'manual') return response;
    response.destroy();
    request = redirected(request, status, headers.location);
  }
  throw new Error('There were too many redirects');
}

/** The one way in which the site, or a plugin through it, calls another server. The body is read no faster than it is taken. */
export async function streamOutside(request: HttpRequest, rules: OutboundRules): Promise<OutboundStream> {
  const deadline = AbortSignal.timeout(rules.timeoutMs);
  const fail = (error: unknown): never => {
    if (deadline.aborted) throw new Error(`There was no reply within ${rules.timeoutMs / 1000} s`);
    // Where a name has several addresses, as localhost does, the failure to reach any has no message of its own.
    throw error instanceof AggregateError ? error.errors[0] : error;
  };
  const signal = rules.signal ? AbortSignal.any([deadline, rules.signal]) : deadline;
  const response = await follow(request, rules, signal).catch(fail);

  async function* body(): AsyncGenerator<Buffer, void> {
    let size = 0;
    try {
      for await (const chunk of response as AsyncIterable<Buffer>) {
        if ((size += chunk.length) > rules.maxBytes)
          throw new Error(`The reply is larger than ${rules.maxBytes / 1024 / 1024} MB`);
        yield chunk;
      }
    } catch (error) {
      fail(error);
    }
  }
  const texts = Object.entries(response.headers).map(([name, value]) => [name, String(value)] as const);
  return { status: response.statusCode ?? 0, headers: Object.fromEntries(texts), body: body() };
}

/** The same, with the whole body. */
export async function fetchOutside(request: HttpRequest, rules: OutboundRules): Promise<OutboundReply> {
  const { body, ...head } = await streamOutside(request, rules);
  const chunks: Buffer[] = [];
  for await (const chunk of body) chunks.push(chunk);
  return { ...head, body: Buffer.concat(chunks) };
}
