import type { Paragraph, Span } from './types';

const INVISIBLE = '\u200b';

/** Escaped brackets still end a link's text there, and a dollar sign starts a formula and has no escape. */
const LOOK_ALIKES: Record<string, string> = { '[': '［', ']': '］', $: '＄' };

/**
 * Mattermost takes a backslash only before some marks. It then looks through the resulting text for mentions, channels,
 * hashtags, emoji and addresses, so the signs that start those are parted from what follows.
 */
function escaped(text: string): string {
  return text
    .replace(/[[\]$]/g, (mark) => LOOK_ALIKES[mark] ?? '')
    .replace(/[@~#:<&\\](?=\S)/g, `$&${INVISIBLE}`)
    .replace(/[\\`*_{}()#+.!>|~-]/g, '\\$&');
}

function markdownOf({ text, url, isBold }: Span): string {
  const target = url?.replaceAll('(', '%28').replaceAll(')', '%29');
  const shown = target ? `[${escaped(text)}](${target})` : escaped(text);
  return isBold ? `**${shown}**` : shown;
}

export function mattermostReply(paragraphs: Paragraph[]): object {
  return {
    response_type: 'ephemeral',
    // Or it would also read Slack's `<!channel>` and `<address|text>`.
    skip_slack_parsing: true,
    text: paragraphs.map((lines) => lines.map((line) => line.map(markdownOf).join('')).join('\n')).join('\n\n'),
  };
}
