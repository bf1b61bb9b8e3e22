// The many forms of an old site's addresses, reduced to the few that an import has stored.
import { unescape } from 'node:querystring';
import { storable } from '../../../kernel/http';

/** As an archive's `address_rule`. */
export interface Rule {
  from: string;
  to: string;
}

interface Address {
  parts: string[];
  query: URLSearchParams;
}

type Values = Map<string, string>;

const PLACEHOLDER = /^\{(#?)(\w+)\}$/;

const partsOf = (path: string): string[] => path.toLowerCase().split('/').filter(Boolean);

function parse(address: string): Address {
  const [path = '', ...query] = address.split('?');
  return { parts: partsOf(unescape(path)), query: new URLSearchParams(query.join('?')) };
}

function keyOf({ parts, query }: Address): string {
  const pairs = Array.from(query, ([name, value]) => `${name}=${value}`.toLowerCase()).sort();
  return storable(`/${parts.join('/')}${pairs.length > 0 ? '?' : ''}${pairs.join('&')}`);
}

/** The form in which addresses are stored and compared: decoded, in lower case, and with the query in order. */
export const addressKey = (address: string): string => keyOf(parse(address));

function fits(pattern: string[], parts: string[], values: Values): boolean {
  const isOpenEnded = pattern.at(-1) === '**';
  const wanted = isOpenEnded ? pattern.slice(0, -1) : pattern;
  if (parts.length < wanted.length || (parts.length > wanted.length && !isOpenEnded)) return false;
  return wanted.every((want, index) => {
    const part = parts[index] ?? '';
    const [, isNumber, name] = PLACEHOLDER.exec(want) ?? [];
    if (name) values.set(name, part);
    return name ? !isNumber || /^\d+$/.test(part) : want === '*' || want === part;
  });
}

function applyRule(from: Address, to: string, { parts, query }: Address): string | undefined {
  const values: Values = new Map();
  const isMatch =
    fits(from.parts, parts, values) &&
    [...from.query].every(
      ([name, want]) => query.has(name) && fits(partsOf(want), partsOf(query.get(name) ?? ''), values),
    );
  if (!isMatch) return undefined;
  return addressKey(
    to.replace(/\{#?(\w+)\}/g, (_, name: string) => encodeURIComponent(values.get(name.toLowerCase()) ?? '')),
  );
}

export class OldSite {
  private readonly roots: { host: string; parts: string[] }[];
  private readonly patterns: { from: Address; to: string }[];

  constructor(
    readonly urls: string[],
    readonly rules: Rule[],
  ) {
    this.roots = urls.map((url) => new URL(url)).map(({ host, pathname }) => ({ host, parts: parse(pathname).parts }));
    this.patterns = rules.map(({ from, to }) => ({ from: parse(from), to }));
  }

  hasHost(host: string): boolean {
    return this.roots.some((root) => root.host === host);
  }

  /** Whether a request begins with a folder that the old site was in. */
  hasFolderOf(url: string): boolean {
    const whole = parse(url);
    return this.below(whole).some(({ parts }) => parts.length < whole.parts.length);
  }

  /** The keys to look up for a link, the best first. There are none if it leads to another site. */
  keysOfLink({ host, pathname, search }: URL): string[] {
    return this.below(parse(pathname + search), host).flatMap((address) => this.keysOf(address));
  }

  /** The same for a request, which comes with or without the folder that the old site was in. */
  keysOfRequest(url: string): string[] {
    const whole = parse(url);
    return [...new Set([...this.below(whole), whole].flatMap((address) => this.keysOf(address)))];
  }

  private below({ parts, query }: Address, host?: string): Address[] {
    return this.roots
      .filter((root) => (host ?? root.host) === root.host && root.parts.every((part, index) => part === parts[index]))
      .map((root) => ({ parts: parts.slice(root.parts.length), query }));
  }

  private keysOf(address: Address): string[] {
    const byRule = this.patterns.flatMap(({ from, to }) => applyRule(from, to, address) ?? []);
    return [keyOf(address), ...byRule, keyOf({ ...address, query: new URLSearchParams() })];
  }
}
