import { createHmac } from 'node:crypto';
import type { RouteRequest } from '@askloom/sdk/server';
import { isSame } from './secrets';
import type { Paragraph, Span } from './types';

/** Slack's rule against replays. */
const OLDEST_SECONDS = 5 * 60;

export function isSignedWith(secret: string, { headers, rawBody = '' }: RouteRequest<unknown>): boolean {
  const { 'x-slack-request-timestamp': timestamp = '', 'x-slack-signature': signature = '' } = headers;
  const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= OLDEST_SECONDS;
  return (
    isFresh &&
    isSame(signature, `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${rawBody}`).digest('hex')}`)
  );
}

/** What was typed. Slack may send a name as `<@U1|ada>` and an address as `<https://…>`, and three signs as entities. */
export function typedIn(text: string): string {
  return text
    .replace(/<([@#])\w+\|([^<>]*)>/g, '$1$2')
    .replace(/<((?:https?|mailto):[^<>|]*)(?:\|([^<>]*))?>/g, (_, address: string, label?: string) => label ?? address)
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}

const elementOf = ({ text, url, isBold }: Span): object => ({
  ...(url ? { type: 'link', url } : { type: 'text' }),
  text,
  ...(isBold && { style: { bold: true } }),
});

/** Rich text, since `mrkdwn` has no escape for its marks. Slack reads no mention or markup in these elements. */
export function slackReply(paragraphs: Paragraph[]): object {
  return {
    response_type: 'ephemeral',
    unfurl_links: false,
    unfurl_media: false,
    blocks: paragraphs.map((lines) => {
      const spans = lines.flatMap((line, index) => (index > 0 ? [{ text: '\n' }, ...line] : line));
      return { type: 'rich_text', elements: [{ type: 'rich_text_section', elements: spans.map(elementOf) }] };
    }),
  };
}
