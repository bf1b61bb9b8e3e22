// Turns the admin's one colour, whatever it is, into colours that can be read in both schemes.

type Colour = number[];

const parse = (hex: string): Colour => [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
const hexOf = (colour: Colour): string => `#${colour.map((part) => part.toString(16).padStart(2, '0')).join('')}`;

const [BLACK, WHITE] = [parse('#000000'), parse('#ffffff')];

/** The darkest ground in the light scheme, and the lightest in the dark one, on which links are shown. */
const GROUNDS = [parse('#e6e6e6'), parse('#2f3540')] as const;

/** WCAG's least ratio for text, with a little to spare. */
const READABLE = 4.6;

function luminance(colour: Colour): number {
  const [red = 0, green = 0, blue = 0] = colour
    .map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(a: Colour, b: Colour): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

const mix = (colour: Colour, other: Colour, share: number): Colour =>
  colour.map((part, index) => Math.round(part + ((other[index] ?? 0) - part) * share));

/** Moves a colour no further towards black or white than it takes to be read on a ground. */
function readableOn(ground: Colour, colour: Colour, towards: Colour, ratio = READABLE): Colour {
  let share = 0;
  while (share < 1 && contrast(mix(colour, towards, share), ground) < ratio) share += 1 / 64;
  return mix(colour, towards, share);
}

const inkOn = (ground: Colour): Colour => (contrast(ground, WHITE) >= 4.5 ? WHITE : BLACK);

/** The tokens that follow the primary colour, each for the light scheme and for the dark one. */
export function paletteOf(hex: string): Record<'primary-fill' | 'on-primary' | 'link' | 'bar', string[]> {
  const primary = parse(hex);
  const fills = [readableOn(WHITE, primary, BLACK, 1.5), readableOn(GROUNDS[1], primary, WHITE, 2)];
  const bars = [mix(primary, parse('#141a2e'), 0.34), mix(primary, parse('#14171c'), 0.74)];
  return {
    'primary-fill': fills.map(hexOf),
    'on-primary': fills.map(inkOn).map(hexOf),
    link: [
      readableOn(GROUNDS[0], mix(primary, BLACK, 0.12), BLACK),
      readableOn(GROUNDS[1], mix(primary, WHITE, 0.5), WHITE),
    ].map(hexOf),
    bar: bars.map((bar) => hexOf(readableOn(WHITE, bar, BLACK, 6))),
  };
}

export function paletteCss(hex: string): string {
  const tokens = Object.entries(paletteOf(hex)).map(([name, pair]) => `--${name}: light-dark(${pair.join(', ')});`);
  return `--primary: ${hex}; ${tokens.join(' ')}`;
}
