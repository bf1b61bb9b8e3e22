export interface Draft {
  tex: string;
  inline: boolean;
}

/** A selected formula is opened for editing, and any other selection is taken as TeX. */
export function draftOf(selection: string): Draft {
  const [, signs, tex = selection] = /^(\$\$?)([^]+)\1$/.exec(selection.trim()) ?? [];
  return { tex: tex.trim(), inline: signs === '$' };
}

/** Without blank lines or lines of its own for the signs, it is a formula wherever the cursor was, in a list too. */
export function markdownOf({ tex, inline }: Draft): string {
  const lines = tex.split('\n').filter((line) => line.trim());
  return inline ? `$${lines.map((line) => line.trim()).join(' ')}$` : `$$${lines.join('\n').trim()}$$`;
}
