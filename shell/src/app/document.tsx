import type { Alternate } from '@askloom/sdk/contract';
import { type CustomCode, type SiteInfo } from '@askloom/sdk/contract';
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import english from '../locales/en_US.json';
import { BOOT_ID, type BootData, type PageFacts, ROOT_ID } from '../runtime/boot';
import { withNonce } from '../shared/layout/custom-code';
import { localeOf } from '../runtime/i18n';
import { TOKEN_KEY } from '../runtime/session';
import { COMPACT_KEY, storageKey } from '../runtime/storage';

/** Follows the page's markup. The first paint waits for it, since a row that is painted half parsed would then jump. */
const END_ID = 'root-end';

/** JSON that cannot end the script element that it is in. */
const inlineJson = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

function commonHead(prefix: string, nonce: string, scripts: string[], icon?: string): ReactNode {
  return (
    <>
      <meta charSet="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta property="csp-nonce" content={nonce} nonce={nonce} />
      <link rel="icon" href={icon || `${prefix}favicon.ico`} />
      {scripts.map((file) => (
        <script key={file} defer src={`${prefix}static/shell/${file}`} />
      ))}
    </>
  );
}

/** What search engines, and whatever previews a link, read. */
function aboutPage({ general, branding, login }: SiteInfo, facts: PageFacts, basePath: string): ReactNode {
  const { description } = facts;
  const openGraph = {
    site_name: general.name,
    title: facts.title,
    type: facts.type ?? 'website',
    description,
    url: facts.canonical,
    image: facts.image || branding.square_icon || branding.logo,
  };
  return (
    <>
      {description && <meta name="description" content={description} />}
      {facts.canonical && <link rel="canonical" href={facts.canonical} />}
      {(facts.unlisted || facts.status !== 200) && <meta name="robots" content="noindex" />}
      {Object.entries(openGraph).map(
        ([name, content]) => content && <meta key={name} property={`og:${name}`} content={content} />,
      )}
      <meta name="twitter:card" content="summary" />
      <link rel="manifest" href={`${basePath}/site.webmanifest`} />
      {branding.square_icon && <link rel="apple-touch-icon" href={branding.square_icon} />}
      {!login.login_required && (
        <link
          rel="search"
          type="application/opensearchdescription+xml"
          title={general.name}
          href={`${basePath}/opensearch.xml`}
        />
      )}
      {facts.structuredData && (
        <script type="application/ld+json" dangerouslySetInnerHTML={{ __html: inlineJson(facts.structuredData()) }} />
      )}
    </>
  );
}

function alternateLinks(alternates: Alternate[], { subject, unlisted }: PageFacts, basePath: string): ReactNode {
  const [kind, id = ''] = (!unlisted && subject) || [];
  return [...alternates.filter(({ on }) => on === kind), ...alternates.filter(({ on }) => on === 'site')].map(
    ({ path, type, title }) => (
      <link
        key={path}
        rel="alternate"
        type={type}
        title={title}
        href={basePath + path.replace('{}', encodeURIComponent(id))}
      />
    ),
  );
}

interface SitePage {
  body: string;
  styles: string;
  facts: PageFacts;
  info?: SiteInfo;
  custom?: CustomCode;
  data: BootData;
  nonce: string;
  scripts: string[];
  alternates: Alternate[];
}

export function siteDocument({
  body,
  styles,
  facts,
  info,
  custom,
  data,
  nonce,
  scripts,
  alternates,
}: SitePage): string {
  const own = (part: keyof CustomCode): string => withNonce(custom?.[part] ?? '', nonce);
  // In the body, so that it comes after the styles which the shell adds to the head later.
  const ownStyles = custom?.custom_css ? `<link rel="stylesheet" href="${data.basePath}/custom.css">` : '';
  // Marks the page before the first paint, so that "Log in" does not flash at a member, nor a full list at a compact one's reader.
  const marks = Object.entries({ restoring: TOKEN_KEY, compact: COMPACT_KEY }).map(
    ([mark, key]) =>
      `localStorage[${inlineJson(storageKey(data.basePath, key))}]&&(document.documentElement.dataset.${mark}='')`,
  );

  const head = renderToStaticMarkup(
    <>
      {commonHead(`${data.basePath}/`, nonce, scripts, info?.branding.favicon || info?.branding.square_icon)}
      <title>{facts.title}</title>
      {info && aboutPage(info, facts, data.basePath)}
      {alternateLinks(alternates, facts, data.basePath)}
      <link rel="expect" href={`#${END_ID}`} blocking="render" />
      <script nonce={nonce} dangerouslySetInnerHTML={{ __html: `try{${marks.join(';')}}catch{}` }} />
    </>,
  );
  return (
    `<!doctype html><html lang="${localeOf(data.language)}" data-scheme="${info?.theme.color_scheme ?? 'system'}">` +
    `<head>${head}${styles}${own('custom_head')}</head>` +
    `<body>${ownStyles}${own('custom_header')}<div id="${ROOT_ID}">${body}</div><template id="${END_ID}"></template>` +
    `<script type="application/json" id="${BOOT_ID}">${inlineJson(data)}</script>${own('custom_footer')}</body></html>`
  );
}

/** Its addresses are relative, since there is no `site_url` yet. */
export function wizardDocument(nonce: string, scripts: string[]): string {
  const head = renderToStaticMarkup(
    <>
      {commonHead('', nonce, scripts)}
      <title>{english.install.title}</title>
    </>,
  );
  return `<!doctype html><html lang="en"><head>${head}</head><body><div id="${ROOT_ID}"></div></body></html>`;
}
