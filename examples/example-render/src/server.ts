import { definePlugin } from '@askloom/sdk/server';

// After the marker comes a title of the author's own, or the end of the line.
const OPENING = /<blockquote>\s*<p>\[!(note|tip|important|warning|caution)\][ \t]*([^<\n]*)(?:<br ?\/?>)?\n?/gi;

function opening(_whole: string, marker: string, title: string): string {
  const kind = marker.toLowerCase();
  const heading = title.trim() || kind.charAt(0).toUpperCase() + kind.slice(1);
  return `<blockquote class="callout callout-${kind}"><p class="callout-title"><strong>${heading}</strong></p>\n<p>`;
}

export default definePlugin({ render: { transform: (html) => html.replace(OPENING, opening) } });
