// Tells formulas from the other things that lie between two dollar signs: prices, variables and shell prompts.

const TEX_SIGN = /[\\^_={}+<>]/;

/** Chinese and Japanese put no space between words, so their letters and punctuation end a word as a space would. */
const UNSPACED = /[\p{Script_Extensions=Han}\p{Script=Hiragana}\p{Script=Katakana}ー\uff01-\uff0f\uff1a-\uff1f“”]/u;

/** Whether the closing dollar sign is really inside code, an address or an HTML tag that began after the opening one. */
export function runsIntoLiteral(tex: string): boolean {
  return /(?<!\\)`|\n[ >]*~~~|:\/\/|<code>|="/.test(tex) || tex.lastIndexOf('](') > tex.lastIndexOf(')');
}

/** `before` is the two characters ahead of the opening dollar sign, and `after` the one behind the closing one. */
export function isInlineFormula(before: string, tex: string, after: string): boolean {
  // $5-$10, ${a}${b}, and a sign that is only mentioned: ($) or "$".
  if (/[\d{]/.test(after) || /^[)"',;]/.test(tex)) return false;
  // 价格是$5，变量是$x and （$）.
  if (UNSPACED.test(tex) && !/[\\{]/.test(tex) && (/^[\d\p{P}]/u.test(tex) || /\w/.test(after))) return false;
  // US$5 and 5$, but not H$_2$O.
  if (/[a-z\d]$/i.test(before) && !/^[_^\\]/.test(tex)) return false;
  // $HOME/$USER and $a = $b, but not $n$th.
  if (/\w/.test(after) && /[\s/.,:;=+*>([-]$/.test(tex)) return false;
  // $5 here and 10$ there.
  if (/^\d/.test(tex) && /\s\p{L}{3}/u.test(tex) && !TEX_SIGN.test(tex)) return false;
  if (tex === tex.trim()) return true;

  // With spaces inside the signs, it takes more to be sure.
  return !tex.includes('\n') && !/\d $/.test(before) && (TEX_SIGN.test(tex) || /^ \p{L} $/u.test(tex));
}
