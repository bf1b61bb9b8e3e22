import type { MarkdownIt } from 'markdown-it';

const HOST = /^[\w-]+(\.[\w-]+)+/;
/** Thai, Lao, kana, Han and Hangul, which put no space before an address. */
const UNSPACED = '[\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af]';
const LONGEST_ADDRESS = 2000;

/** Without a scheme, `main.rs` and `README.md` would become links. Only `www.` is taken as a sign of one. */
export function wwwLinks({ linkify }: MarkdownIt): void {
  linkify.set({ fuzzyLink: false }).add('www.', {
    // It ends where it would with a scheme, so before the punctuation of any script.
    validate(text: string, at: number) {
      const rest = text.slice(at, at + LONGEST_ADDRESS);
      const host = HOST.exec(rest)?.[0];
      if (!host) return 0;
      const whole = /[/?#:]/.test(rest.charAt(host.length)) ? linkify.testSchemaAt(`//${rest}`, 'https:', 0) - 2 : 0;
      return Math.max(whole, host.length);
    },
    normalize(match: { url: string }) {
      match.url = `https://${match.url}`;
    },
  });
  // The first group of this pattern is what may stand before a link.
  const { source, flags } = linkify.re.get_schema_search();
  const search = new RegExp(source.replace('(', `(${UNSPACED}(?=www\\.)|`), flags);
  linkify.re.get_schema_search = () => search;
}
