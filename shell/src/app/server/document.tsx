import type { Alternate, CurrentUser, CustomCode, Lasting, SiteInfo } from '@askloom/sdk/contract';
import { languageTagOf } from '@askloom/sdk/contract';
import { dir } from 'i18next';
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import english from '../../locales/en_US.json';
import { STYLESHEET_MARK } from '../../plugins/stylesheets';
import { BOOT_ID, type BootData, type PageFacts, ROOT_ID } from '../../runtime/boot';
import { withNonce } from '../../shared/layout/custom-html';
import { TOKEN_KEY } from '../../runtime/session';
import { COMPACT_KEY, storageKey } from '../../runtime/storage';

/** Follows the page's markup. The first paint waits for it, since a row that is painted half parsed would then jump. */
const END_ID = 'root-end';

/** JSON that cannot end the script element that it is in. */
const inlineJson = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

const jsonElement = (id: string, value: unknown): string =>
  `<script type="application/json" id="${id}">${inlineJson(value)}</script>`;

/** Where styled-components finds the nonce. */
const nonceElement = (nonce: string): string => `<meta property="csp-nonce" content="${nonce}" nonce="${nonce}"/>`;

function commonHead(prefix: string, scripts: string[], icon?: string, strings?: string): ReactNode {
  return (
    <>
      <meta charSet="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <link rel="icon" href={icon || `${prefix}favicon.ico`} />
      {strings && <script defer src={prefix + strings.slice(1)} />}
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
      {(facts.unlisted || facts.restricted || facts.status !== 200) && <meta name="robots" content="noindex" />}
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
    </>
  );
}

function alternateLinks(
  alternates: Alternate[],
  { subject, unlisted, restricted }: PageFacts,
  basePath: string,
): ReactNode {
  if (restricted) return null;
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
  /** The `style` element, from after its name. */
  styles: Lasting;
  /** The addresses of plugins' stylesheets. */
  linked: string[];
  /** The path of the script with the language's strings. */
  strings?: string;
  facts: PageFacts;
  info?: SiteInfo;
  user?: CurrentUser | null;
  custom?: CustomCode;
  data: BootData;
  nonce: string;
  scripts: string[];
  alternates: Alternate[];
}

/** Marks the page before the first paint, so that a full list does not flash at a compact one's reader, nor "Log in" at a member whose cookie has gone. */
function marksScript({ basePath, isMember }: BootData, nonce: string): string {
  const marks = Object.entries({ compact: COMPACT_KEY, ...(!isMember && { restoring: TOKEN_KEY }) }).map(
    ([mark, key]) =>
      `localStorage[${inlineJson(storageKey(basePath, key))}]&&(document.documentElement.dataset.${mark}='')`,
  );
  return `<script nonce="${nonce}">try{${marks.join(';')}}catch{}</script>`;
}

/** What has the nonce stands together, and what repeats the posts' text stands near it, since that compresses best. */
export function siteDocument(page: SitePage): (string | Lasting)[] {
  const { body, styles, linked, strings, facts, info, user, custom, data, nonce, scripts, alternates } = page;
  const own = (part: keyof CustomCode): string => withNonce(custom?.[part] ?? '', nonce);
  // In the body, so that it comes after the styles which the shell adds to the head later.
  const ownStyles = custom?.custom_css ? `<link rel="stylesheet" href="${data.basePath}/custom.css">` : '';
  const scheme = user && user.color_scheme !== 'default' ? user.color_scheme : (info?.theme.color_scheme ?? 'system');
  const links = linked.map((href) => `<link rel="stylesheet" href="${href}" ${STYLESHEET_MARK}>`).join('');
  const structuredData = facts.structuredData
    ? `<script type="application/ld+json">${inlineJson(facts.structuredData())}</script>`
    : '';

  const tag = languageTagOf(data.language);

  const head = renderToStaticMarkup(
    <>
      {commonHead(`${data.basePath}/`, scripts, info?.branding.favicon || info?.branding.square_icon, strings)}
      <title>{facts.title}</title>
      {info && aboutPage(info, facts, data.basePath)}
      {alternateLinks(alternates, facts, data.basePath)}
      <link rel="expect" href={`#${END_ID}`} blocking="render" />
    </>,
  );
  return [
    `<!doctype html><html lang="${tag}" dir="${dir(tag)}" data-scheme="${scheme}">` +
      `<head>${head}${nonceElement(nonce)}${marksScript(data, nonce)}<style nonce="${nonce}"`,
    styles,
    `${links}${own('custom_head')}</head><body>${ownStyles}${own('custom_header')}<div id="${ROOT_ID}">${body}</div>` +
      `<template id="${END_ID}"></template>${structuredData}${jsonElement(BOOT_ID, data)}` +
      `${own('custom_footer')}</body></html>`,
  ];
}

/** Its addresses are relative, since there is no `site_url` yet. */
export function wizardDocument(nonce: string, scripts: string[]): string {
  const head = renderToStaticMarkup(
    <>
      {commonHead('', scripts)}
      <title>{english.install.title}</title>
    </>,
  );
  return `<!doctype html><html lang="en"><head>${head}${nonceElement(nonce)}</head><body><div id="${ROOT_ID}"></div></body></html>`;
}
