import type { PostCard } from '@askloom/sdk/server';

interface Feed {
  title: string;
  /** Its own address, and that of the page which shows the same. */
  self: string;
  page: string;
  cards: PostCard[];
}

/** In characters. An entry with more HTML has only its summary and its link, so that thirty stay a few megabytes. */
const LONGEST_CONTENT = 100_000;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** One character that XML forbids would make a reader refuse the whole feed. */
const escaped = (text: string): string =>
  text.replace(/[^\t\n\r -\ufffd]/g, '').replace(/[&<>"]/g, (character) => ENTITIES[character] ?? '');
const element = (name: string, text: string | null): string => (text ? `<${name}>${escaped(text)}</${name}>` : '');
const timeOf = (time: number): string => new Date(time).toISOString();

/** Not every reader heeds `xml:base`. The HTML is sanitised, so an attribute always has this form. */
const withWholeAddresses = ({ html, url }: PostCard): string =>
  html.replace(/(<(?:a|img) [^>]*?(?:href|src)=")\/(?!\/)/g, `$1${new URL(url).origin}/`);

function entryOf(card: PostCard, siteUrl: string): string {
  const { id, title, url, author, tags } = card;
  const warnings = card.warnings.map((warning) => `⚠ ${warning}`);
  const html = warnings.map((warning) => `<p>${element('strong', warning)}</p>`).join('') + withWholeAddresses(card);
  return [
    '<entry>',
    // Unlike its address, this outlasts a new title or another form of permalinks.
    element('id', `${siteUrl}/questions/${card.questionId}${card.type === 'question' ? '' : `/${id}`}`),
    element('title', card.type === 'question' ? title : `Re: ${title}`),
    `<link href="${escaped(url)}"/>`,
    element('published', timeOf(card.createdAt)),
    element('updated', timeOf(card.updatedAt)),
    `<author>${element('name', author.name)}${element('uri', author.url)}</author>`,
    ...tags.map((tag) => `<category term="${escaped(tag)}"/>`),
    element('rights', card.licence),
    element('summary', [...warnings, card.excerpt].join('\n')),
    card.html.length > LONGEST_CONTENT
      ? ''
      : `<content type="html" xml:base="${escaped(url)}">${escaped(html)}</content>`,
    '</entry>',
  ].join('');
}

export function atomOf({ title, self, page, cards }: Feed, siteUrl: string): string {
  return [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element('id', self),
    element('title', title),
    element('updated', timeOf(Math.max(0, ...cards.map(({ updatedAt }) => updatedAt)))),
    `<link href="${escaped(page)}"/>`,
    `<link rel="self" href="${escaped(self)}"/>`,
    ...cards.map((card) => entryOf(card, siteUrl)),
    '</feed>\n',
  ].join('\n');
}
