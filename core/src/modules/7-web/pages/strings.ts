// A language's strings for browsers: a script at an address that has their hash, so that a browser fetches it once.
import { type PageRequest, type Strings, STRINGS_GLOBAL } from '@askloom/sdk/contract';
import { Router } from 'express';
import { cacheControlFor, Piece, sendPieces } from '../../../kernel/http';
import { DEFAULT_LANGUAGE } from '../../../kernel/languages';
import { digest } from '../../../kernel/secrets';
import type { Site } from '../../1-base/site';

interface Script {
  path: string;
  body: Piece;
}

const scripts = new WeakMap<Strings, Script>();

function scriptOf({ languages }: Site, language: string): Script {
  const strings = languages.shellStrings(language);
  const known = scripts.get(strings);
  if (known) return known;
  const text = `self.${STRINGS_GLOBAL}=${JSON.stringify(strings)}`;
  const script = { path: `/static/languages/${language}/${digest(text).slice(0, 12)}.js`, body: new Piece(text) };
  scripts.set(strings, script);
  return script;
}

/** English is in the shell's own scripts. */
export function stringsFor(site: Site, language: string): PageRequest['strings'] {
  if (language === DEFAULT_LANGUAGE) return undefined;
  return { tree: site.languages.shellStrings(language), path: scriptOf(site, language).path };
}

export function stringsRoute(site: Site): Router {
  return Router().get('/static/languages/:language/:file', (request, response, next) => {
    if (!site.languages.has(request.params.language)) return next();
    const { path, body } = scriptOf(site, request.params.language);
    const headers = {
      'Content-Type': 'text/javascript; charset=utf-8',
      'Cache-Control': cacheControlFor(request.path === path),
    };
    sendPieces(response, 200, headers, [body]);
  });
}
