import sharp from 'sharp';
import { newCode } from './code';
import { drawCode } from './draw-code';
import { GLYPHS } from './glyphs';
import { encodePng } from './png';
import plugin from './server';

const { create, verify } = plugin.captcha;

test('a challenge is a PNG that holds pixels and nothing else', () => {
  const [prefix, base64] = create().challenge.split(',');
  const file = Buffer.from(base64, 'base64');
  const chunks = [];
  for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    chunks.push(file.toString('ascii', at + 4, at + 8));
  expect([prefix, chunks]).toEqual(['data:image/png;base64', ['IHDR', 'IDAT', 'IEND']]);
});

test('another decoder reads the very pixels that were drawn', async () => {
  const { width, height, pixels } = drawCode('AC347');
  const decoder = sharp(encodePng({ width, height, pixels })).extractChannel(0).raw();
  const { data, info } = await decoder.toBuffer({ resolveWithObject: true });
  expect([info.width, info.height, data.equals(pixels)]).toEqual([width, height, true]);
});

test.each(Object.keys(GLYPHS))('%s is drawn in bold ink in each place, and never the same way twice', (character) => {
  const { width, pixels } = drawCode(character.repeat(5));
  const isInk = (index) => pixels[index] < 128;
  const boldInk = [0, 0, 0, 0, 0];
  for (const index of pixels.keys()) {
    if ([0, -1, 1, -width, width].every((step) => isInk(index + step)))
      boldInk[Math.floor(((index % width) * 5) / width)] += 1;
  }
  expect(Math.min(...boldInk)).toBeGreaterThan(20);
  expect(Buffer.compare(drawCode(character.repeat(5)).pixels, pixels)).not.toBe(0);
});

test('codes vary, and use every glyph but no look-alike', () => {
  const codes = Array.from({ length: 500 }, newCode);
  expect(new Set(codes).size).toBeGreaterThan(490);
  expect(new Set(codes.join(''))).toEqual(new Set(Object.keys(GLYPHS)));
  for (const code of codes) expect(code).toMatch(/^[^0OQD1IJL2Z5S6G8BUV9]{5}$/);
});

test.each([
  ['AC347', true],
  ['ac347', true],
  ['  aC347 ', true],
  ['AC34', false],
  ['AC3477', false],
  ['CA347', false],
  [' ', false],
])('for AC347, the answer "%s" is right: %s', (code, isRight) => {
  expect(verify({ secret: 'AC347', code })).toBe(isRight);
});
