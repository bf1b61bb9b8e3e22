import { PluginFailure } from '../../host';
import { escapeHtml } from '../../kernel/html';
import type { Member } from '../../kernel/http';
import { ensureMay } from '../reputation';
import type { Site } from '../site';
import type { Body } from './model';
import { plainTextOf } from './plain-text';
import { sanitize } from './sanitize';

const EXCERPT_LENGTH = 240;
const FREE_LINKS = 2;

/** What a post looks like without a parser: its text, with its lines and paragraphs. */
function asEscapedText(markdown: string): string {
  const paragraphs = escapeHtml(markdown.trim()).split(/(?:\r?\n){2,}/);
  return paragraphs.map((paragraph) => paragraph && `<p>${paragraph.replace(/\r?\n/g, '<br>')}</p>`).join('\n');
}

function excerptOf(html: string): string {
  const characters = Array.from(plainTextOf(html).slice(0, 2 * EXCERPT_LENGTH + 2));
  return characters.length > EXCERPT_LENGTH
    ? `${characters.slice(0, EXCERPT_LENGTH - 1).join('')}…`
    : characters.join('');
}

/** Never fails for a plugin's sake: it goes on with what it has so far, marked to be rendered again. */
export async function renderBody(site: Site, markdown: string): Promise<Body> {
  const { prepare, parse, transform, renderClasses, renderFingerprint } = site.plugins.hooks;
  let parsed: string | undefined;
  const prepared = await prepare.promise({ text: markdown, incomplete: false });
  let { incomplete } = prepared;
  try {
    parsed = await parse.promise(prepared.text);
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
    incomplete = true;
  }

  const rendering = await transform.promise({ text: parsed ?? asEscapedText(markdown), incomplete });
  const html = sanitize(rendering.text, renderClasses);
  return {
    markdown,
    html,
    excerpt: excerptOf(html),
    renderedWith: rendering.incomplete ? null : (renderFingerprint ?? null),
  };
}

/** Renders what a member wants to post, and holds it to the limit on links to other places. */
export async function renderSubmission(site: Site, author: Member, markdown: string): Promise<Body> {
  const body = await renderBody(site, markdown);
  const links = body.html.match(/<a [^>]*rel="nofollow/g) ?? [];
  if (links.length > FREE_LINKS) ensureMay(site, author, 'link.url_limit');
  return body;
}
