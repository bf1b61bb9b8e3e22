import type { Lasting } from '@askloom/sdk/contract';
import type { ReactNode } from 'react';
import { renderToString } from 'react-dom/server';
import { ServerStyleSheet } from 'styled-components';
import { GlobalStyles } from '../global-styles';

/** Far more than any page has. Only a style that follows its data could get there. */
const MOST_RULES = 2000;

/** Every rule that one kind of page has needed so far. Each is compiled once, and nearly every render adds none. */
export class Stylesheet {
  private readonly sheet = new ServerStyleSheet();
  private written = { rules: 0, rest: { text: '' } };

  constructor(readonly colour?: string) {
    this.render(<GlobalStyles colour={colour} />);
  }

  render(tree: ReactNode): string {
    return renderToString(this.sheet.collectStyles(tree));
  }

  /** The `style` element from after its name, where the nonce goes. */
  afterTagName(): Lasting {
    let rules = 0;
    for (const names of this.sheet.instance.names.values()) rules += names.size;
    if (rules !== this.written.rules)
      this.written = { rules, rest: { text: this.sheet.getStyleTags().slice('<style'.length) } };
    return this.written.rest;
  }

  get isOvergrown(): boolean {
    return this.written.rules > MOST_RULES;
  }
}

const sheets = new Map<string, Stylesheet>();

export function stylesheetFor(kind: string, colour?: string): Stylesheet {
  const known = sheets.get(kind);
  const sheet = known && known.colour === colour && !known.isOvergrown ? known : new Stylesheet(colour);
  sheets.set(kind, sheet);
  return sheet;
}
