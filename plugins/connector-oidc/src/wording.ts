// The site translates a whole message by its key. A report of several findings has to be worded here.
import english from '../locales/en_US.json';
import chinese from '../locales/zh_CN.json';

export type Wording = typeof english.check;

/** In the language of a request's `Accept-Language`, and else in English. */
export function wordingFor(accepted = ''): Wording {
  return /^zh[-_]CN/.test(accepted) ? chinese.check : english.check;
}

export function fill(text: string, values: Record<string, string | number>): string {
  return text.replace(/{{(\w+)}}/g, (_, name: string) => String(values[name]));
}
