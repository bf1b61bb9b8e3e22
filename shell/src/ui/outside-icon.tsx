import type { ReactNode } from 'react';

/** A plugin's SVG. As an image, nothing in it can run or load. */
export function OutsideIcon({ svg, size = 18 }: { svg: string; size?: number }): ReactNode {
  return svg && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} width={size} height={size} alt="" />;
}
