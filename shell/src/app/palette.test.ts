import fc from 'fast-check';
import { paletteOf } from './palette';

function luminance(hex) {
  const [r, g, b] = hex
    .match(/\w\w/g)
    .map((part) => parseInt(part, 16) / 255)
    .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
}
const ratio = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));

test('whatever the primary colour, links, buttons and the top bar can be read in both schemes', () => {
  const colours = fc.oneof(fc.constantFrom(0, 0xffffff, 0xffff00, 0x777777), fc.nat(0xffffff));
  fc.assert(
    fc.property(colours, (number) => {
      const palette = paletteOf(`#${number.toString(16).padStart(6, '0')}`);
      for (const [scheme, ground] of ['#f5f6f8', '#22272f'].entries()) {
        expect(ratio(palette.link[scheme], ground)).toBeGreaterThanOrEqual(4.5);
        expect(ratio(palette['on-primary'][scheme], palette['primary-fill'][scheme])).toBeGreaterThanOrEqual(4.5);
        expect(ratio(palette.bar[scheme], '#ffffff')).toBeGreaterThanOrEqual(4.5);
      }
    }),
    { seed: 7, numRuns: 500 },
  );
});

test('a colour that can be read as it is stays as it is on buttons', () => {
  expect(paletteOf('#0a7d4b')['primary-fill'][0]).toBe('#0a7d4b');
});
