const MOST_TOKENS = 10_000;

/** KaTeX makes every column that these environments ask for, used or not. It ends each argument with `EOF`. */
const MANY_COLUMNS = /align(?:ed)?atEOF\d{3}$/;

/** The part of KaTeX's macro expander that all input goes through. */
interface Expander {
  pushTokens: (tokens: unknown[]) => void;
  expandNextToken: () => { text: string };
}

/**
 * A macro that expands to nothing, and makes the rest of its formula throw a `RangeError` before it can freeze the
 * page. KaTeX's own limit counts expansions but not their size, and doubling an argument takes only a few.
 */
export function limitWork(context: object): string {
  const expander = context as Expander;
  const push = expander.pushTokens.bind(expander);
  const next = expander.expandNextToken.bind(expander);
  let count = 0;
  let recent = '';

  expander.pushTokens = (tokens) => {
    count += tokens.length;
    if (count > MOST_TOKENS) throw new RangeError('Too many tokens');
    push(tokens);
  };
  expander.expandNextToken = () => {
    const token = next();
    if (/^\w+$/.test(token.text)) recent = recent.slice(-15) + token.text;
    if (MANY_COLUMNS.test(recent)) throw new RangeError('Too many columns');
    return token;
  };
  return '';
}
