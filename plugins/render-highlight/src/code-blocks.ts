import { highlight } from './highlight';

/** For all of a post's blocks together, so that a preview comes within a second. */
const TIME_LIMIT_MS = 600;

/** Stack Exchange's older posts name the language in a comment above an indented block. */
const BLOCK =
  /((?:<!-- ?language: ?([\w#+.-]+) ?-->\s*)?<pre><code(?: class="language-([^"<]+)")?>)([^<]*)(?=<\/code>)/g;

const CHARACTERS: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"' };
const ENTITY = /&(?:amp|lt|gt|quot);/g;

/** Only a block that was typed as HTML has these, and highlighting would escape them twice. */
const OTHER_ENTITY = /&(?!(?:amp|lt|gt|quot);)/;

/** The name in `lang-js`, `js:app.js`, `js{1,3}` or `rust,ignore`. */
const nameIn = (label: string): string => label.replace(/^lang(?:uage)?-/i, '').split(/[:{,]/)[0] ?? '';

export function highlightBlocks(html: string): string {
  const deadline = performance.now() + TIME_LIMIT_MS;
  return html.replace(
    BLOCK,
    (whole, opening: string, hint: string | undefined, label: string | undefined, escaped: string) => {
      const language = nameIn(label ?? hint ?? '');
      if (!language || OTHER_ENTITY.test(escaped)) return whole;
      const code = escaped.replace(ENTITY, (entity) => CHARACTERS[entity] ?? entity);
      return opening + (highlight(code, language, deadline) ?? escaped);
    },
  );
}
