import type { SiteInfo } from '@askloom/sdk/contract';
import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import english from '../locales/en_US.json';
import { BOOT_ID, ROOT_ID, type BootData, type PageFacts } from './boot';
import { localeOf } from './i18n';
import { TOKEN_KEY } from './session';
import { storageKey } from './storage';

/** JSON that cannot end the script element that it is in. */
const inlineJson = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

function commonHead(prefix: string, nonce: string, scripts: string[]): ReactNode {
  return (
    <>
      <meta charSet="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta property="csp-nonce" content={nonce} nonce={nonce} />
      <link rel="icon" type="image/svg+xml" href={`${prefix}favicon.ico`} />
      {scripts.map((file) => (
        <script key={file} defer src={`${prefix}static/shell/${file}`} />
      ))}
    </>
  );
}

interface SitePage {
  body: string;
  styles: string;
  facts: PageFacts;
  info?: SiteInfo;
  data: BootData;
  nonce: string;
  scripts: string[];
}

export function siteDocument({ body, styles, facts, info, data, nonce, scripts }: SitePage): string {
  const brand = info?.theme.theme_config[info.theme.theme]?.primary_color;
  const description = facts.description || info?.general.description;
  // Marks a member's page before the first paint, so that "Log in" does not flash at them.
  const markRestoring = `try{localStorage[${inlineJson(storageKey(data.basePath, TOKEN_KEY))}]&&(document.documentElement.dataset.restoring='')}catch{}`;

  const head = renderToStaticMarkup(
    <>
      {commonHead(`${data.basePath}/`, nonce, scripts)}
      <title>{facts.title}</title>
      {description && <meta name="description" content={description} />}
      {facts.canonical && <link rel="canonical" href={facts.canonical} />}
      {brand && /^#[\da-f]{3,8}$/i.test(brand) && <style nonce={nonce}>{`:root{--brand:${brand}}`}</style>}
      <script nonce={nonce} dangerouslySetInnerHTML={{ __html: markRestoring }} />
    </>,
  );
  return (
    `<!doctype html><html lang="${localeOf(data.language)}" data-scheme="${info?.theme.color_scheme ?? 'system'}">` +
    `<head>${head}${styles}</head><body><div id="${ROOT_ID}">${body}</div>` +
    `<script type="application/json" id="${BOOT_ID}">${inlineJson(data)}</script></body></html>`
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
