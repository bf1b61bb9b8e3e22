import type { Point, Stroke } from './glyphs';

/** One byte a pixel, row by row, from 0 for black to 255 for white. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Uint8Array;
}

export interface Pen {
  radius: number;
  shade: number;
}

/** Only ever darkens, so that overlapping dots make an even line. Its edge fades over one pixel. */
export function drawDot({ width, height, pixels }: Bitmap, [centreX, centreY]: Point, { radius, shade }: Pen): void {
  for (let y = Math.max(0, Math.floor(centreY - radius)); y < Math.min(height, centreY + radius + 1); y += 1) {
    for (let x = Math.max(0, Math.floor(centreX - radius)); x < Math.min(width, centreX + radius + 1); x += 1) {
      const cover = Math.min(1, Math.max(0, radius + 0.5 - Math.hypot(x - centreX, y - centreY)));
      const index = y * width + x;
      pixels[index] = Math.min(pixels[index] ?? 0, 255 - cover * (255 - shade));
    }
  }
}

/** Points along a stroke, at most a pixel apart. */
export function trace(stroke: Stroke): Point[] {
  return stroke.flatMap(([toX, toY], index) => {
    const [fromX, fromY] = stroke[index - 1] ?? [toX, toY];
    const steps = Math.ceil(Math.hypot(toX - fromX, toY - fromY));
    return Array.from({ length: steps }, (_, step): Point => {
      const part = (step + 1) / steps;
      return [fromX + (toX - fromX) * part, fromY + (toY - fromY) * part];
    });
  });
}
