// The places in a text that its own links lead to, such as headings and footnotes.
import { unescape } from 'node:querystring';
import { plainTextOf } from '../../1-base/texts';

/** Keeps a post's ids from standing in for the page's own elements and globals. */
export const ID_PREFIX = 'user-content-';

// The sanitiser escapes `<`, `>` and `"` in an attribute, and the first two in text, so these match only real tags.
const ID = new RegExp(`(<\\w+[^<>]* id="${ID_PREFIX})([^"]*)"`, 'g');
const LINK = new RegExp(`(<a(?: [^<>]*)? href="#${ID_PREFIX})([^"]*)"`, 'g');
const HEADING = /<(h[1-6])((?: [^<>]*)?)>(?=([^]{0,1000}?)<\/\1>)/g;

/** As GitHub names a heading, since that is what people write their links for. */
function slugOf(text: string): string {
  return text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
}

/** Gives each name once as it is, and after that with `-1`, `-2` and so on. */
function uniqueNames(taken: string[] = []): (name: string) => string {
  const repeats = new Map(taken.map((name) => [name, 0]));
  return (name) => {
    let unique = name;
    while (repeats.has(unique)) {
      const count = (repeats.get(name) ?? 0) + 1;
      repeats.set(name, count);
      unique = `${name}-${count}`;
    }
    repeats.set(unique, 0);
    return unique;
  };
}

/** Makes the headings of sanitised HTML targets, if it has a link to a place in itself. */
export function withHeadingTargets(html: string): string {
  if (!html.includes(`href="#${ID_PREFIX}`)) return html;
  const unique = uniqueNames();
  const targeted = html
    .replace(ID, (_whole, start: string, id: string) => `${start}${unique(id)}"`)
    .replace(HEADING, (whole, tag: string, attributes: string, content: string) =>
      attributes.includes(' id="')
        ? whole
        : `<${tag}${attributes} id="${ID_PREFIX}${unique(slugOf(plainTextOf(content)))}">`,
    );

  // `#Setup` and `#First%20steps` find their headings too.
  const ids = new Set(Array.from(targeted.matchAll(ID), ([, , id]) => id));
  return targeted.replace(LINK, (whole, start: string, fragment: string) => {
    const slug = slugOf(unescape(plainTextOf(fragment)));
    return !ids.has(fragment) && ids.has(slug) ? `${start}${slug}"` : whole;
  });
}

interface Target {
  id: string;
  /** From 1 to 6. */
  level: number;
  text: string;
}

/** Makes the first headings of a stored text targets, if they are not already, and lists those. */
export function outlineOf(html: string, owner: number, most: number): { html: string; headings: Target[] } {
  const unique = uniqueNames(Array.from(html.matchAll(ID), ([, , id = '']) => id));
  const headings: Target[] = [];
  const targeted = html.replace(HEADING, (whole, tag: string, attributes: string, content: string) => {
    if (headings.length >= most) return whole;
    const text = plainTextOf(content);
    const given = / id="([^"]*)"/.exec(attributes)?.[1];
    const id = given ?? ID_PREFIX + unique(`${owner}-${slugOf(text)}`);
    headings.push({ id: plainTextOf(id), level: Number(tag[1]), text });
    return given ? whole : `<${tag}${attributes} id="${id}">`;
  });
  return { html: targeted, headings };
}

/** Texts share a page, and may have the same headings. `owner` tells this one from the others, as a post's id does. */
export function withOwnTargets(html: string, owner: number | string): string {
  if (!html.includes(ID_PREFIX)) return html;
  return [ID, LINK].reduce(
    (text, pattern) => text.replace(pattern, (_whole, start: string, id: string) => `${start}${owner}-${id}"`),
    html,
  );
}
