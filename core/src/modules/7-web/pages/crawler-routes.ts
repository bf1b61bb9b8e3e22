// The files that search engines and browsers ask for by name.
import { postId, questionPath } from '@askloom/sdk/contract';
import { type Request, type RequestHandler, type Response, Router } from 'express';
import { SECOND } from '../../../kernel/clock';
import { pageClause, sql } from '../../../kernel/database';
import { Refusal } from '../../../kernel/errors';
import { escapeHtml } from '../../../kernel/html';
import { callerOf, Piece, sendPieces } from '../../../kernel/http';
import { WorkQueue } from '../../../kernel/work-queue';
import { pagesOf } from '../../../host';
import { addressOf, type Site } from '../../1-base/site';
import { readableQuestions, visitorAccess } from '../../3-content/access';
import { loadTotals, type Question } from '../../3-content/questions';
import { seoSettings } from '../site-info';

const KEEP_OUT = 'User-agent: *\nDisallow: /\n';

/** The most that the sitemap protocol allows in a file. */
const PER_FILE = 50_000;

const ICON_SIZES = [16, 32, 48, 128];

const element = (name: string, text: string): string => `<${name}>${escapeHtml(text)}</${name}>`;

function sendXml(
  response: Response,
  root: string,
  namespace: string,
  content: string[],
  type = 'application/xml',
): void {
  const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<${root} xmlns="${namespace}">\n${content.join('\n')}\n</${root}>\n`;
  sendPieces(response.type(`${type}; charset=utf-8`), 200, {}, [new Piece(xml)]);
}

function sendSitemap(response: Response, root: 'urlset' | 'sitemapindex', entries: string[]): void {
  // The site keeps no copy, so a question that is hidden is left out at once.
  sendXml(response.set('Cache-Control', 'max-age=3600'), root, 'http://www.sitemaps.org/schemas/sitemap/0.9', entries);
}

async function countEntries(site: Site): Promise<number> {
  return (await loadTotals(site.db, await visitorAccess(site))).listed;
}

async function questionEntries(site: Site, page: number): Promise<string[]> {
  const { permalink } = site.settings.current.seo;
  const listed = readableQuestions(await visitorAccess(site), 'listed');
  const rows = await site.db.backgroundReader.query<Pick<Question, 'id' | 'slug' | 'activeAt'>>(
    sql`SELECT id, slug, active_at FROM questions WHERE ${listed} ORDER BY id ${pageClause({ page, size: PER_FILE })}`,
  );
  return rows.map(({ id, slug, activeAt }) => {
    const path = questionPath(permalink, { id: postId(permalink, 'question', id), url_title: slug });
    return `<url>${element('loc', addressOf(site, path))}${element('lastmod', new Date(activeAt).toISOString())}</url>`;
  });
}

/** The pages of plugins that are open to all, and that a crawler can read without running a script. */
function pageEntries(site: Site): string[] {
  const paths = site.plugins
    .active()
    .flatMap((state) => pagesOf(state).filter(({ path, access }) => !access && state.plugin.manifest.views?.[path]))
    .map(({ path }) => path);
  return [...new Set(paths)].map((path) => `<url>${element('loc', addressOf(site, path))}</url>`);
}

function manifestOf(site: Site): object {
  const { general, branding, theme } = site.settings.current;
  const icon = branding.square_icon || addressOf(site, '/favicon.ico');
  return {
    manifest_version: 3,
    version: site.release.version,
    revision: '',
    name: general.name,
    short_name: general.name,
    start_url: addressOf(site, '/'),
    display: 'standalone',
    theme_color: theme.theme_config[theme.theme]?.primary_color,
    background_color: '#ffffff',
    icons: Object.fromEntries(ICON_SIZES.map((size) => [size, icon])),
  };
}

export function crawlerRoutes(site: Site): Router {
  const { settings } = site;
  const ifPublic: RequestHandler = (_request, _response, next) => {
    if (settings.current.maintenance.enabled) throw new Refusal('error.site.maintenance');
    if (settings.current.login.login_required) throw new Refusal('base.not_found');
    next();
  };
  // A full file has megabytes, and takes a good part of a second.
  const queue = new WorkQueue({ atOnce: 1, maxWaiting: 20, maxWaitMs: 20 * SECOND });
  const entriesInTurn = (request: Request, page: number): Promise<string[]> =>
    queue.run(() => questionEntries(site, page), callerOf(request));

  return Router()
    .get('/robots.txt', (_request, response) => {
      response.type('text').send(settings.current.login.login_required ? KEEP_OUT : seoSettings(site).robots);
    })
    .get('/sitemap.xml', ifPublic, async (request, response) => {
      const count = await countEntries(site);
      const pages = pageEntries(site);
      if (count + pages.length < PER_FILE)
        return sendSitemap(response, 'urlset', [...pages, ...(await entriesInTurn(request, 1))]);
      const files = Array.from({ length: Math.ceil(count / PER_FILE) }, (_, index) =>
        addressOf(site, `/sitemap/question-${index + 1}.xml`),
      );
      if (pages.length > 0) files.push(addressOf(site, '/sitemap/pages.xml'));
      sendSitemap(
        response,
        'sitemapindex',
        files.map((file) => `<sitemap>${element('loc', file)}</sitemap>`),
      );
    })
    .get('/sitemap/pages.xml', ifPublic, (_request, response) => sendSitemap(response, 'urlset', pageEntries(site)))
    .get(/^\/sitemap\/question-([1-9]\d{0,3})\.xml$/, ifPublic, async (request, response) => {
      const page = Number(request.params[0]);
      // The query would walk every question to find that a file is past the end.
      const exists = (page - 1) * PER_FILE < (await countEntries(site));
      const entries = exists ? await entriesInTurn(request, page) : [];
      if (entries.length === 0) throw new Refusal('base.not_found');
      sendSitemap(response, 'urlset', entries);
    })
    .get('/opensearch.xml', ifPublic, (_request, response) => {
      const { name, short_description: tagline } = settings.current.general;
      const content = [
        element('ShortName', name),
        element('Description', tagline || name),
        element('InputEncoding', 'UTF-8'),
        element('Image', addressOf(site, '/favicon.ico')),
        `<Url type="text/html" method="get" template="${escapeHtml(addressOf(site, '/search?q={searchTerms}'))}"/>`,
      ];
      sendXml(
        response,
        'OpenSearchDescription',
        'http://a9.com/-/spec/opensearch/1.1/',
        content,
        'application/opensearchdescription+xml',
      );
    })
    .get('/manifest.json', (_request, response) => response.json(manifestOf(site)))
    .get('/site.webmanifest', (_request, response) => {
      // Apache Answer's clients expect `icons` to be an object, and browsers a list.
      const src = settings.current.branding.square_icon || addressOf(site, '/favicon.ico');
      response.type('application/manifest+json').json({ ...manifestOf(site), icons: [{ src, sizes: 'any' }] });
    });
}
