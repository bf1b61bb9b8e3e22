import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import type { PostCard, SiteFacts } from '@askloom/sdk/server';
import english from '../locales/en_US.json';
import chinese from '../locales/zh_CN.json';

export interface Message {
  event: string;
  at: number;
  site: SiteFacts;
  card?: PostCard;
}

const INVISIBLE = '\u200b';
const LOOK_ALIKES: Record<string, string> = {
  '*': '∗',
  _: '＿',
  '~': '∼',
  '`': 'ˋ',
  '[': '［',
  ']': '］',
  '|': '｜',
  '#': '＃',
};

function headlineOf({ event, site, card }: Message, escape: (text: string) => string): string {
  const [subject = '', verb = ''] = event.split('.');
  const texts = site.language === 'zh_CN' ? chinese : english;
  const events: Record<string, Record<string, string> | undefined> = texts.events;
  const headline = events[subject]?.[verb] ?? event;
  if (!card || card.space.id === DEFAULT_SPACE_ID) return headline;
  return texts.in_space.replace('{{event}}', headline).replace('{{space}}', () => escape(card.space.name));
}

/** No mention, and no address that a chat would turn into a link and unfold. */
const inert = (text: string): string => text.replace(/@/g, `@${INVISIBLE}`).replace(/:\/\//g, `:${INVISIBLE}//`);

/** Slack has no escape for its markup, and the chats that share its format read Markdown as well. */
function forSlack(text: string): string {
  const plain = inert(text).replace(
    /[*~`[\]|]|(?<![\p{L}\p{N}])[_#]|_(?![\p{L}\p{N}])/gu,
    (mark) => LOOK_ALIKES[mark] ?? '',
  );
  return plain.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

const forDiscord = (text: string): string => inert(text).replace(/[\\*_~`|<>[\]#-]/g, '\\$&');

/** By UTF-16 units, which is never more than Discord counts, and not through a character or an escape. */
const cut = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\\\uD800-\uDBFF]+$/, '')}…`;

export const FORMATS = {
  json: ({ event, at, site, card }: Message): object => ({
    type: event,
    timestamp: new Date(at).toISOString(),
    data: {
      site: { name: site.name, url: site.url },
      post: card && {
        id: card.id,
        type: card.type,
        question_id: card.questionId,
        title: card.title,
        url: card.url,
        excerpt: card.excerpt,
        html: card.html,
        tags: card.tags,
        space: { slug: card.space.slug, name: card.space.name, is_restricted: card.space.isRestricted },
        author: card.author,
        created_at: new Date(card.createdAt).toISOString(),
      },
    },
  }),

  slack: ({ card, ...message }: Message): object => ({
    text: `${headlineOf({ ...message, card }, forSlack)}: <${card?.url ?? message.site.url}|${forSlack(card?.title ?? message.site.name)}>`,
    unfurl_links: false,
    attachments: card && [
      { author_name: forSlack(card.author.name), text: forSlack(card.excerpt), footer: forSlack(card.tags.join(', ')) },
    ],
  }),

  discord: ({ card, ...message }: Message): object => ({
    content: headlineOf({ ...message, card }, forDiscord),
    allowed_mentions: { parse: [] },
    embeds: [
      {
        title: cut(forDiscord(card?.title ?? message.site.name), 256),
        url: card?.url ?? message.site.url,
        // Discord reads no markup in a name.
        ...(card && { description: forDiscord(card.excerpt), author: { name: inert(card.author.name) } }),
      },
    ],
  }),
};
