import { DEFAULT_SPACE_ID } from '@askloom/sdk/contract';
import type { PostCard, SiteFacts, Translate } from '@askloom/sdk/server';

interface Message {
  event: string;
  at: number;
  site: SiteFacts;
  card?: PostCard;
  /** In the site's language. */
  t: Translate;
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

/** An article's events are a question's, but a chat calls it what it is. */
const FOR_ARTICLES: Record<string, string> = {
  'question.asked': 'article.published',
  'question.edited': 'article.edited',
};

function headlineOf({ event, card, t }: Message, escape: (text: string) => string): string {
  const headline = t(`events.${(card?.isArticle && FOR_ARTICLES[event]) || event}`);
  if (!card || card.space.id === DEFAULT_SPACE_ID) return headline;
  return t('in_space', { event: headline, space: escape(card.space.name) });
}

const warningsOf = (card?: PostCard): string[] => (card?.warnings ?? []).map((warning) => `⚠ ${warning}`);

const summaryOf = (card: PostCard): string => [...warningsOf(card), card.excerpt].join('\n');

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

/** A text run has no Markdown, but `{{DATE(…)}}` works in one, and a workflow makes a mention of `<at>`. */
const forTeams = (text: string): string => inert(text).replace(/<|\{(?=\{)/g, `$&${INVISIBLE}`);

/** Not a `TextBlock`, whose Markdown cannot be switched off. */
const teamsLine = (text: string, style: object = {}): object => ({
  type: 'RichTextBlock',
  inlines: [{ type: 'TextRun', text: forTeams(text), ...style }],
});

function teamsCard(message: Message): object {
  const { site, card } = message;
  const byline = card && [card.author.name, card.tags.join(', ')].filter(Boolean).join(' · ');
  return {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    // Workflows have refused later versions.
    version: '1.4',
    body: [
      teamsLine(headlineOf(message, String), { isSubtle: true }),
      teamsLine(card?.title ?? site.name, { size: 'Medium', weight: 'Bolder' }),
      ...warningsOf(card).map((warning) => teamsLine(warning, { color: 'Warning' })),
      card?.excerpt && teamsLine(card.excerpt),
      byline && teamsLine(byline, { size: 'Small', isSubtle: true }),
    ].filter(Boolean),
    actions: [{ type: 'Action.OpenUrl', title: message.t('open'), url: card?.url ?? site.url }],
  };
}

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
        is_article: card.isArticle,
        question_id: card.questionId,
        title: card.title,
        url: card.url,
        excerpt: card.excerpt,
        html: card.html,
        warnings: card.warnings,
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
      {
        author_name: forSlack(card.author.name),
        text: forSlack(summaryOf(card)),
        footer: forSlack(card.tags.join(', ')),
      },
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
        ...(card && { description: cut(forDiscord(summaryOf(card)), 4096), author: { name: inert(card.author.name) } }),
      },
    ],
  }),

  teams: (message: Message): object => ({
    type: 'message',
    attachments: [
      { contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content: teamsCard(message) },
    ],
  }),
};
