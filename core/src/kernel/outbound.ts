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
  resolve?: (host: string) => Promise<LookupAddress[]>;
}

export interface OutboundReply {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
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

async function bodyOf(response: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > maxBytes) throw new Error(`The reply is larger than ${maxBytes / 1024 / 1024} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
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

/** The one way in which the site, or a plugin through it, calls another server. */
export async function fetchOutside(first: HttpRequest, rules: OutboundRules): Promise<OutboundReply> {
  const signal = AbortSignal.timeout(rules.timeoutMs);
  try {
    for (let request = first, hops = 0; hops <= MAX_REDIRECTS; hops += 1) {
      const response = await send(request, rules, signal);
      const { statusCode: status = 0, headers } = response;
      if (status < 300 || status > 308 || !headers.location || request.redirect === 'manual') {
        const texts = Object.entries(headers).map(([name, value]) => [name, String(value)] as const);
        return { status, headers: Object.fromEntries(texts), body: await bodyOf(response, rules.maxBytes) };
      }
      response.destroy();
      request = redirected(request, status, headers.location);
    }
  } catch (error) {
    throw signal.aborted ? new Error(`There was no reply within ${rules.timeoutMs / 1000} s`) : error;
  }
  throw new Error('There were too many redirects');
}
