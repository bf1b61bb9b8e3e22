// Discourse's additions to Markdown.
import { withEmoji } from './emoji';
import { changeProse, escapeHtml, escapeMarkdown } from './markdown';

/** What a text's references lead to. */
interface References {
  /** A link to the quoted post, if it has one, or `withheld` if its text must not be shown. */
  quoted(topic: number | undefined, postNumber: number): { link?: string; withheld?: boolean };
  hashtag(name: string): string | undefined;
  relinkUploads(text: string): string;
  breaksLines: boolean;
}

const BLOCK_TAG = /(?<!\\)\[(\/?)(quote|chat|details|spoiler|poll|wrap|grid|event)([= ][^\]\n]{0,500})?\](?!\()/gi;
/** Each level copies all that is inside it. Deeper tags stay text. */
const MAX_DEPTH = 30;

const INLINE: [RegExp, string][] = [
  [/!\[([^[\]\n|]{0,300}?)\\?\|(?:video|audio)\]\(/g, '[$1]('],
  [/(!\[[^[\]\n|]{0,300}?)\\?\|[^[\]\n]{0,200}\](?=[([])/g, '$1]'],
  [/\\?\|attachment\]\(/g, ']('],
  ...['b', 'i', 'u', 's'].map((tag): [RegExp, string] => [
    new RegExp(`\\[${tag}\\]((?:(?!\\[${tag}\\]).)*?)\\[/${tag}\\]`, 'gis'),
    `<${tag}>$1</${tag}>`,
  ]),
  [/\[img\]\s*([^\s[]+)\s*\[\/img\]/gi, '![]($1)'],
  [/\[url="?([^\s"\]]{1,2000})"?\](.{0,2000}?)\[\/url\]/gi, '[$2]($1)'],
  [/\[(url|email)\]([^\s[]+)\[\/\1\]/gi, '$2'],
  [/\[(color|bgcolor|size|font)=[^\]\n]{0,50}\]((?:(?!\[\1=).)*?)\[\/\1\]/gis, '$2'],
];

const DATE = /\[date(-range |=)([^\]\n]{1,300})\]/g;
const HASHTAG = /#(?<!\S#)([\p{L}\p{N}_-]+(?:::?[\p{L}\p{N}_-]+){0,3})(?![^[\]\n]{0,200}\]\()/gu;
/** Discourse showed a player for it. One after a label is a link's definition. */
const BARE_FILE = /archive:(?<!(?:\S|\]: {1,9})archive:)file\/\d+/g;

function dateText(_tag: string, form: string, rest: string): string {
  const given = form === '=' ? `date=${rest}` : rest;
  const value = (name: string): string | undefined => new RegExp(`\\b${name}=["“]?([^\\s"”]+)`).exec(given)?.[1];
  const parts = [value('date') ?? value('from'), value('time'), value('to') && `– ${value('to')}`];
  const zone = value('timezone');
  return [...parts, zone && `(${zone})`]
    .filter(Boolean)
    .join(' ')
    .replace(/(?<=\d)T(?=\d)/g, ' ');
}

const unquoted = (text: string): string => text.replace(/^[= ]\s*["“”']?|["“”']$/g, '').trim();
const withoutBlankEnds = (text: string): string => text.replace(/^\s*\n/, '').trimEnd();

function quote(attributes: string, inner: string, references: References): string {
  const [postNumber, topic] = ['post', 'topic'].map((key) => new RegExp(`\\b${key}: ?(\\d+)`).exec(attributes)?.[1]);
  const isOfPost = postNumber !== undefined || topic !== undefined;
  const { link, withheld } = isOfPost ? references.quoted(Number(topic) || undefined, Number(postNumber ?? 1)) : {};
  if (withheld) return '> *The quoted post is not public.*';

  const name = escapeMarkdown(unquoted(attributes).replace(/(^|,\s*)(post|topic|full|username):.*/, ''));
  const heading = link ? `[${name || '↑'}](${link}):\n\n` : name && `${name}:\n\n`;
  const text = heading + withoutBlankEnds(inner);
  return text.replace(/^(?=(.?))/gm, (_start, next: string) => (next ? '> ' : '>'));
}

function block(name: string, attributes: string, inner: string, references: References): string {
  const apart = (text: string): string => `\n\n${text}\n\n`;
  const folded = (summary: string): string =>
    apart(`<details><summary>${escapeHtml(summary)}</summary>\n\n${withoutBlankEnds(inner)}\n\n</details>`);

  if (name === 'quote') return apart(quote(attributes, inner, references));
  if (name === 'chat') return apart(quote(/quote="([^;"]*)/.exec(attributes)?.[1] ?? '', inner, references));
  if (name === 'details') return folded(unquoted(attributes).replace(/["”] open$/, '') || 'Details');
  if (name === 'event') return apart(`${escapeMarkdown(attributes.trim())}\n\n${withoutBlankEnds(inner)}`);
  if (!inner.includes('\n')) return inner;
  return name === 'spoiler' ? folded('Spoiler') : apart(withoutBlankEnds(inner));
}

/** Joins two texts with no more than one blank line between them. */
function joined(before: string, after: string): string {
  if (!before.endsWith('\n\n') && !after.startsWith('\n\n')) return before + after;
  return after.trim() ? `${before.trimEnd()}\n\n${after.replace(/^\s*\n|^ /, '')}` : `${before.trimEnd()}\n\n`;
}

/** A tag that is never closed stays text, as it did. */
function withBlocks(text: string, references: References): string {
  let current = { name: '', tag: '', attributes: '', text: '' };
  const outer: (typeof current)[] = [];
  const close = (result: string): void => {
    current = outer.pop() ?? current;
    current.text = joined(current.text, result);
  };

  let [end, tooDeep] = [0, 0];
  for (const { 0: tag, 1: slash, 2: given = '', 3: attributes = '', index } of text.matchAll(BLOCK_TAG)) {
    const name = given.toLowerCase();
    current.text = joined(current.text, text.slice(end, index));
    end = index + tag.length;
    if (tooDeep > 0 || (!slash && outer.length === MAX_DEPTH)) {
      tooDeep += slash ? -1 : 1;
      current.text += tag;
    } else if (!slash) {
      outer.push(current);
      current = { name, tag, attributes, text: '' };
    } else if ([...outer, current].some((open) => open.name === name)) {
      while (current.name !== name) close(current.tag + current.text);
      close(block(name, current.attributes, current.text, references));
    } else {
      current.text += tag;
    }
  }
  current.text = joined(current.text, text.slice(end));
  while (outer.length > 0) close(current.tag + current.text);
  return end > 0 ? withoutBlankEnds(current.text) : text;
}

export function toMarkdown(raw: string, references: References): string {
  function change(prose: string): string {
    // Quotes go first, so that the files of one that is withheld are not taken.
    let text = references.relinkUploads(withBlocks(prose, references));
    if (text.includes('[')) for (const [form, replacement] of INLINE) text = text.replace(form, replacement);
    return withEmoji(text.replace(DATE, dateText))
      .replace(BARE_FILE, '[File]($&)')
      .replace(HASHTAG, (hashtag, name: string) => {
        const link = references.hashtag(name);
        return link ? `[#${escapeMarkdown(name.replace(/::\w+$/, ''))}](${link})` : hashtag;
      });
  }
  return changeProse(raw, change, references.breaksLines);
}
