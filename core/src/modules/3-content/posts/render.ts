import pLimit from 'p-limit';
import { PluginFailure } from '../../../host';
import { escapeHtml } from '../../../kernel/html';
import { basePathOf, type Caller } from '../../../kernel/http';
import { Busy } from '../../../kernel/work-queue';
import type { Site } from '../../1-base/site';
import { type Body, plainTextOf, shownTextOf, type StoredText } from '../../1-base/texts';
import { withPresentUploads } from '../../2-members/uploads';
import { ensureCan, type MemberAccess } from '../access';
import { joinMentions, linkMentions, type Mentions } from './mentions';
import { type Linker, linkPostIds } from './references';
import { LONG_TEXT, RenderQueue } from './render-queue';
import { sanitize } from './sanitize';
import { withHeadingTargets, withOwnTargets } from './targets';
import { type Submitted, uploadsAddedBy } from './upload-uses';

const EXCERPT_LENGTH = 240;
/** What is kept of a text that is longer, with room for an ellipsis. */
const EXCERPT_START = new RegExp(`^.{${EXCERPT_LENGTH - 1}}(?=..)`, 'su');
const FREE_LINKS = 2;
/** Enough to keep the render plugins' processes busy while this one sanitises. */
const TURNS_AT_ONCE = 8;
/** In characters. */
const COST_OF_A_CALL = 50;
/** Raise it when the core's own steps come to give other HTML, so that stored texts are rendered again. */
const VERSION = 2;

/** A text as the plugins and the sanitiser leave it. */
type Unlinked = Pick<Body, 'markdown' | 'html' | 'renderedWith'>;

interface RenderOptions {
  type?: StoredText['type'];
  /** Whom its names have meant so far. */
  mentions?: Mentions;
  /** The text that is being edited. */
  earlier?: Pick<Body, 'markdown' | 'html' | 'mentions'>;
}

/** A process serves one site. */
const queue = new RenderQueue();

/** What a post looks like without a parser: its text, with its lines and paragraphs. */
function asEscapedText(markdown: string): string {
  const paragraphs = escapeHtml(markdown.trim()).split(/(?:\r?\n){2,}/);
  return paragraphs.map((paragraph) => paragraph && `<p>${paragraph.replace(/\r?\n/g, '<br>')}</p>`).join('\n');
}

export function excerptOf(html: string): string {
  const text = shownTextOf(html);
  const start = EXCERPT_START.exec(text)?.[0];
  if (start === undefined) return text;
  // An isolate that the cut leaves open would take in whatever a feed or a chat puts after the excerpt.
  return `${start.replace(/\u2066([^\u2069]*)$/, (_open, code: string) => code && `\u2066${code.replace(/.$/u, '')}\u2069`)}…`;
}

/** Changes whenever the same Markdown might render differently. Links to members and posts hold the base path. */
export function fingerprintOf({ plugins, settings }: Site): string | undefined {
  const { renderFingerprint } = plugins.hooks;
  return renderFingerprint && `${VERSION}.${renderFingerprint}${basePathOf(settings.current.general.site_url)}`;
}

/** A comment is typed without a preview, so its lines stay lines. */
function withLineBreaks(html: string): string {
  return html.replace(/<p>[^]*?<\/p>/g, (paragraph) => paragraph.replace(/(?<!<br \/>)\n/g, '<br />\n'));
}

/** Never fails for a plugin's sake: it goes on with what it has so far, marked to be rendered again. */
async function renderNow(site: Site, markdown: string, type?: StoredText['type']): Promise<Unlinked> {
  const { prepare, parse, transform, renderClasses } = site.plugins.hooks;
  const fingerprint = fingerprintOf(site);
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
  const clean = withHeadingTargets(sanitize(rendering.text, renderClasses));
  return {
    markdown,
    html: type === 'comment' ? withLineBreaks(clean) : clean,
    renderedWith: rendering.incomplete ? null : (fingerprint ?? null),
  };
}

/** The last step, and the only one that depends on the site's members and posts. */
export async function linkReferences(
  site: Site,
  text: Unlinked,
  known: Mentions = null,
  linker: Linker = {},
): Promise<Body> {
  const { html, mentions } = await linkMentions(site, await linkPostIds(site, text.html, linker), known);
  return { ...text, html, mentions, excerpt: excerptOf(html) };
}

/** For work that no request waits for, such as a job or an import. It yields to saves, and is never refused. */
export async function renderBody(
  site: Site,
  markdown: string,
  type?: StoredText['type'],
  earlier?: Pick<Body, 'html' | 'mentions'>,
): Promise<Body> {
  const text = await queue.runInBackground(markdown, () => renderNow(site, markdown, type));
  return linkReferences(site, text, earlier?.mentions, { earlierHtml: earlier?.html });
}

/** The same for many texts. Short ones share a turn, and so go to each plugin together. */
export async function renderBodies(
  site: Site,
  texts: (Pick<Body, 'markdown'> & Omit<RenderOptions, 'earlier'>)[],
): Promise<Body[]> {
  const turns: { length: number; texts: typeof texts }[] = [];
  for (const text of texts) {
    const [last, length] = [turns.at(-1), text.markdown.length + COST_OF_A_CALL];
    if (last && last.length + length <= LONG_TEXT)
      Object.assign(last, { length: last.length + length }).texts.push(text);
    else turns.push({ length, texts: [text] });
  }
  const render = async ({ markdown, type, mentions }: (typeof texts)[number]): Promise<Body> =>
    linkReferences(site, await renderNow(site, markdown, type), mentions);
  const inTurn = pLimit(TURNS_AT_ONCE);
  const bodies = turns.map((turn) =>
    inTurn(() => queue.runInBackground(turn, () => Promise.all(turn.texts.map(render)))),
  );
  return (await Promise.all(bodies)).flat();
}

/** Goes before any other render. If even so its turn does not come, it is saved as plain text and rendered later. */
export async function renderToSave(
  site: Site,
  access: MemberAccess,
  markdown: string,
  { type, mentions, earlier }: RenderOptions = {},
): Promise<Submitted> {
  const text = await queue
    .run(markdown, { key: `saves of ${access.viewer.id}`, isUrgent: true }, () => renderNow(site, markdown, type))
    .catch((error: unknown) => {
      if (!(error instanceof Busy)) throw error;
      return { markdown, html: asEscapedText(markdown), renderedWith: null };
    });
  const body = await linkReferences(site, text, mentions, { access, earlierHtml: earlier?.html });
  return Object.assign(body, { uploads: await uploadsAddedBy(site.db, access, markdown, earlier?.markdown) });
}

export async function renderPreview(
  site: Site,
  access: MemberAccess,
  { isAbandoned }: Caller,
  markdown: string,
  known?: Mentions,
): Promise<string> {
  const text = await queue.run(markdown, { key: `previews of ${access.viewer.id}`, isAbandoned }, () =>
    renderNow(site, markdown),
  );
  return withOwnTargets((await linkReferences(site, text, known, { access })).html, 'preview');
}

/** Anyone can ask for these, so all readers together get one member's share of the queue. */
export function renderToRead(site: Site, { isAbandoned }: Caller, markdown: string): Promise<Unlinked> {
  return queue.run(markdown, { key: 'readers', isAbandoned }, () => renderNow(site, markdown));
}

/** The addresses on other sites that sanitised HTML links to. */
export function externalLinks({ settings }: Site, html = ''): string[] {
  const addresses = Array.from(html.matchAll(/<a href="([^"]*)"[^>]*rel="nofollow/g), ([, href = '']) =>
    plainTextOf(href),
  );
  return addresses.filter((address) => !address.startsWith(`${settings.current.general.site_url}/`));
}

/** Renders what a member wants to post, and holds it to the limit on links. An edit may keep those that were there. */
export async function renderSubmission(
  site: Site,
  access: MemberAccess,
  markdown: string,
  { type, mentions = null, earlier }: RenderOptions = {},
): Promise<Submitted> {
  // A draft may be older than the site's address.
  const text = await withPresentUploads(site.db, site.settings.current.general.site_url, markdown);
  const body = await renderToSave(site, access, text, {
    type,
    earlier,
    mentions: joinMentions(mentions, earlier?.mentions ?? null),
  });
  const allowed = Math.max(FREE_LINKS, externalLinks(site, earlier?.html).length);
  if (externalLinks(site, body.html).length > allowed) ensureCan(access, 'postManyLinks');
  return body;
}
