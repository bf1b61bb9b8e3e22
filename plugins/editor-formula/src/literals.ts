// The stretches within prose where a dollar sign is only a character. No pattern reads past the next start of its own
// kind, which keeps a scan linear.

const SELF_CONTAINED = {
  escape: /\\./,
  linkTarget: /\]\( ?(?:<[^<>\n]*>|(?:[^\s()]|\([^\s()]*\))*)(?: "[^"\n]*"| '[^'\n]*')? ?\)/,
  imageText: /!\[[^[\]]*(?=\])/,
  address: /\b(?:(?:https?|ftp):\/\/|mailto:|www\.)[^\s<>`\u3001-\u3003\u3008-\u3011\uff01-\uff0f\uff1a-\uff1f]*/,
  tagWithAttributes: /<[a-z][a-z\d]*\s[^<>=$]*=[^<>]*>/,
};

const OPENING = /(?<ticks>`+)|<(?<element>code|pre|kbd|samp)(?:\s[^<>]*)?>|(?<comment><!--)/;

export const LITERAL_START = [OPENING, ...Object.values(SELF_CONTAINED)].map(({ source }) => source).join('|');

const CLOSING = /`+|<\/(?:code|pre|kbd|samp)>|-->/gi;

/** Says where the literal that begins with a match of `LITERAL_START` ends. Ask in the order of the text. */
export function literalEnds(text: string): (opening: RegExpExecArray, proseEnd: number) => number {
  // Last first, so that those already passed drop off the end.
  const closings = new Map<string, number[]>();
  for (const { 0: closing, index } of [...text.matchAll(CLOSING)].reverse()) {
    const positions = closings.get(closing.toLowerCase()) ?? [];
    positions.push(index);
    closings.set(closing.toLowerCase(), positions);
  }

  return ({ 0: opening, index, groups: { ticks, element, comment } = {} }, proseEnd) => {
    const from = index + opening.length;
    const closing = ticks ?? (element ? `</${element.toLowerCase()}>` : comment && '-->');
    if (!closing) return from;

    const positions = closings.get(closing) ?? [];
    while ((positions.at(-1) ?? from) < from) positions.pop();
    const at = positions.at(-1);
    return at === undefined || (ticks && at > proseEnd) ? from : at + closing.length;
  };
}
