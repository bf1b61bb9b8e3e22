import { createHash } from 'node:crypto';
import type { CustomCode } from '@askloom/sdk/contract';
import type { PolicyAdditions } from '../../../kernel/http';

const ORIGIN = /(https?:|wss?:|["'(=])\/\/([a-z\d*][a-z\d.-]*(?::\d+)?)/gi;
const HANDLER = /\son[a-z]+\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'" };

/** What the admin's own code needs of a page's policy: the origins that it names, and its attributes such as `onclick`. */
export function policyAdditionsFor(custom: CustomCode): PolicyAdditions {
  const code = Object.values(custom).join('\n');
  const origins = Array.from(code.matchAll(ORIGIN), ([, start = '', host = '']) =>
    start.endsWith(':') ? `${start}//${host}` : host,
  );
  const handlers = Array.from(code.matchAll(HANDLER), ([, doubleQuoted, singleQuoted, bare = '']) => {
    const script = (doubleQuoted ?? singleQuoted ?? bare).replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity);
    return createHash('sha256').update(script.replaceAll('\r\n', '\n')).digest('base64');
  });
  return {
    origins: [...new Set(origins)],
    handlerHashes: [...new Set(handlers)],
    widgets: /<script\b/i.test(code),
    styleAttributes: /\sstyle\s*=/i.test(code),
  };
}
