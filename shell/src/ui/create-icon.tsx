// The builds have this in place of Lucide's own `createLucideIcon`, which took a tenth of a page's time on the server.
import type { ComponentProps, ReactNode } from 'react';

interface IconData {
  node: [tag: string, attributes: Record<string, string>][];
}

function markupOf({ node }: IconData): string {
  const shapes = node.map(([tag, attributes]) => {
    const written = Object.entries(attributes).map(([name, value]) => (name === 'key' ? '' : ` ${name}="${value}"`));
    return `<${tag}${written.join('')}/>`;
  });
  return shapes.join('');
}

/** `GlobalStyle` has the look of the strokes, which would otherwise be repeated in every icon. */
export default function createIcon(data: IconData): (props: ComponentProps<'svg'> & { size?: number }) => ReactNode {
  let shapes: { __html: string } | undefined;
  return function Icon({ size = 24, ...props }) {
    shapes ??= { __html: markupOf(data) };
    return (
      <svg
        className="lucide"
        width={size}
        height={size}
        viewBox="0 0 24 24"
        {...props}
        dangerouslySetInnerHTML={shapes}
      />
    );
  };
}
