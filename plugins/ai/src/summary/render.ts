// A model repeats what posts tell it to, so its text is trusted less than a member's. An image or a link of its
// own choosing could carry what it has read to another site, and so neither is ever made.
import markdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import sanitizeHtml from 'sanitize-html';

const TAGS = 'a blockquote br code em li ol p pre s strong table tbody td th thead tr ul'.split(' ');

/** `[1]` or `[1, 2]`, with any address that the model has made up for it. */
const CITATION = /^\[\^?(\d{1,3}(?: ?[,，] ?\d{1,3}){0,9})\](?:\([^\s()]{0,500}\))?/;

interface Rendered {
  html: string;
  cited: number[];
}

/** Renders the model's Markdown. A number becomes a link only if there is an address for it in `urls`. */
export function rendererFor(urls: string[]): (markdown: string) => Rendered {
  const md = markdownIt({ html: false, breaks: true }).use(cjkFriendly).disable(['autolink', 'reference']);
  const cited = new Set<number>();

  md.inline.ruler.before('link', 'citation', (state, isSilent) => {
    const [whole, list] = CITATION.exec(state.src.slice(state.pos, state.posMax)) ?? [];
    const numbers = list?.split(/[,，]/).map(Number) ?? [];
    if (!whole || !numbers.some((number) => urls[number - 1])) return false;
    state.pos += whole.length;
    for (const number of isSilent ? [] : numbers) {
      const url = urls[number - 1];
      if (!url) continue;
      cited.add(number);
      state.push('html_inline', '', 0).content = `<a href="${md.utils.escapeHtml(url)}">[${number}]</a>`;
    }
    return true;
  });
  Object.assign(md.renderer.rules, {
    link_open: () => '',
    link_close: () => '',
    image: () => '',
    heading_open: () => '<p><strong>',
    heading_close: () => '</strong></p>',
  });

  return (markdown) => {
    cited.clear();
    // Models often cite in wide brackets when they write Chinese.
    const rendered = md.render(markdown.replace(/【(\d{1,3})】/g, '[$1]'));
    const html = sanitizeHtml(rendered, { allowedTags: TAGS, allowedAttributes: { a: ['href'], ol: ['start'] } });
    return { html, cited: [...cited].sort((a, b) => a - b) };
  };
}
