import { randomBytes, randomInt } from 'node:crypto';
import { drawDot, trace, type Bitmap, type Pen } from './bitmap';
import { GLYPHS, type Point, type Stroke } from './glyphs';

const WIDTH = 240;
const HEIGHT = 80;
const MARGIN = 22;
const CROSSING_LINES = 2;
const SPECKS = 70;

type Move = (point: Point) => Point;

function between(low: number, high: number): number {
  return low + ((high - low) * randomInt(2 ** 32)) / 2 ** 32;
}

function newWave(height: number, length: number): (position: number) => number {
  const phase = between(0, 2 * Math.PI);
  return (position) => height * Math.sin(phase + (2 * Math.PI * position) / length);
}

function newRipple(): Move {
  const sideways = newWave(between(1.5, 3), between(45, 70));
  const upwards = newWave(between(3, 5), between(80, 130));
  return ([x, y]) => [x + sideways(y + x / 3), y + upwards(x)];
}

function newPlacement(centreX: number): Move {
  const [scaleX, scaleY] = [between(2.7, 3.2), between(3, 3.7)];
  const angle = between(-0.25, 0.25);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [atX, atY] = [centreX + between(-2, 2), HEIGHT / 2 + between(-6, 6)];
  return ([x, y]) => [atX + x * scaleX * cos - y * scaleY * sin, atY + x * scaleX * sin + y * scaleY * cos];
}

function newCrossingLine(): Stroke {
  const sway = newWave(between(6, 14), between(110, 220));
  const [left, right] = [between(15, HEIGHT - 15), between(15, HEIGHT - 15)];
  return Array.from({ length: WIDTH }, (_, x) => [x, left + ((right - left) * x) / WIDTH + sway(x)]);
}

export function drawCode(code: string): Bitmap {
  const grain = randomBytes(WIDTH * HEIGHT).map((byte) => 225 + (byte % 4) * 10);
  const bitmap = { width: WIDTH, height: HEIGHT, pixels: grain };
  const ripple = newRipple();
  // The clutter is as dark as the code, so that no threshold parts them. A reader goes by thickness.
  const newPen = (radius: number): Pen => ({ radius, shade: between(20, 70) });
  const draw = (strokes: Stroke[], pen: Pen): void => {
    for (const point of strokes.flatMap(trace)) drawDot(bitmap, ripple(point), pen);
  };

  const pitch = (WIDTH - 2 * MARGIN) / code.length;
  for (const [index, character] of [...code].entries()) {
    const place = newPlacement(MARGIN + pitch * (index + 0.5));
    const strokes = (GLYPHS[character] ?? []).map((stroke) => stroke.map(place));
    draw(strokes, newPen(between(2, 2.6)));
  }
  for (let count = 0; count < CROSSING_LINES; count += 1) draw([newCrossingLine()], newPen(0.8));
  for (let count = 0; count < SPECKS; count += 1)
    drawDot(bitmap, [between(0, WIDTH), between(0, HEIGHT)], newPen(between(0.5, 1.4)));
  return bitmap;
}
