import { gemoji } from 'gemoji';

/** Common names of Discourse's that are neither GitHub's nor Unicode's. */
const OWN_NAMES = {
  slight_smile: '🙂',
  slight_frown: '🙁',
  upside_down: '🙃',
  hugging: '🤗',
  frowning: '🙁',
  nerd: '🤓',
};

const EMOJI = new Map([
  ...gemoji.map(({ description, emoji }) => [description.toLowerCase().replace(/\W+/g, '_'), emoji] as const),
  ...gemoji.flatMap(({ names, emoji }) => names.map((name) => [name, emoji] as const)),
  ...Object.entries(OWN_NAMES),
]);

const SHORTCODE = /(?<![\p{L}\p{N}/=]):([\w+-]{1,60}):(?:t([2-6]):)?/gu;
const LIGHTEST_TONE = 0x1f3fb;

/** A site's own emoji keep their names. */
export function withEmoji(text: string): string {
  return text.replace(SHORTCODE, (shortcode, name: string, tone?: string) => {
    const emoji = EMOJI.get(name);
    if (!emoji || !tone) return emoji ?? shortcode;
    const toned = `$1${String.fromCodePoint(LIGHTEST_TONE + Number(tone) - 2)}`;
    return emoji.replace(/^(\p{Emoji_Modifier_Base})\uFE0F?/u, toned);
  });
}
