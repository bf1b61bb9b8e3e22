export type Point = readonly [x: number, y: number];

/** The points that a pen passes through without lifting. */
export type Stroke = Point[];

/** Reads `x,y x,y …`. */
function line(points: string): Stroke {
  return points.split(' ').map((pair) => {
    const [x = 0, y = 0] = pair.split(',').map(Number);
    return [x, y];
  });
}

/** Part of an ellipse. Degrees run clockwise from three o'clock. */
function arc([x, y]: Point, [radiusX, radiusY]: Point, from: number, to: number): Stroke {
  const steps = 16;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const angle = ((from + ((to - from) * step) / steps) * Math.PI) / 180;
    return [x + radiusX * Math.cos(angle), y + radiusY * Math.sin(angle)];
  });
}

/**
 * Each is centred on 0,0, about 8 wide and 12 high, with y running down. Left out are those that pass for another
 * once bent or crossed by a line: 0 O Q D, 1 I J L, 2 Z, 5 S, 6 G, 8 B, U V, 9 (for g), F (for E) and R (for P).
 */
export const GLYPHS: Record<string, Stroke[]> = {
  A: [line('-4.5,6 0,-6 4.5,6'), line('-3,2 3,2')],
  C: [arc([0.5, 0], [4.5, 6], 45, 315)],
  E: [line('3.5,-6 -3.5,-6 -3.5,6 3.5,6'), line('-3.5,0 2.5,0')],
  H: [line('-4,-6 -4,6'), line('4,-6 4,6'), line('-4,0 4,0')],
  K: [line('-3.5,-6 -3.5,6'), line('4,-6 -3.5,1.5'), line('-1,-1 4,6')],
  M: [line('-5,6 -4.5,-6 0,3 4.5,-6 5,6')],
  N: [line('-4,6 -4,-6 4,6 4,-6')],
  P: [[...line('-3.5,6 -3.5,-6'), ...arc([0.5, -2.5], [3.5, 3.5], -90, 90), [-3.5, 1]]],
  T: [line('-4.5,-6 4.5,-6'), line('0,-6 0,6')],
  W: [line('-5.5,-6 -3,6 0,-3 3,6 5.5,-6')],
  X: [line('-4,-6 4,6'), line('4,-6 -4,6')],
  Y: [line('-4.5,-6 0,0.5 4.5,-6'), line('0,0.5 0,6')],
  3: [arc([-0.3, -3.1], [3.6, 2.9], -155, 90), arc([-0.3, 2.9], [4, 3.1], -90, 155)],
  4: [line('2,6 2,-6 -4.5,2.5 4.5,2.5')],
  7: [line('-4,-6 4,-6 -1.5,6')],
};
