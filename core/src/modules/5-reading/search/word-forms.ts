// Search plugins ignore English endings without saying which words matched. This guesses the common cases.

const ENDING = /^(?<stem>[a-z]{3,}?)(?<ending>ies|ied|ing|ed|es|(?<!s)s|e|y)?$/;

/** Such a stem has lost a silent e, as in "noted", and is another word without it. */
const SHORT_STEM = /^[^aeiou]*[aeiou][^aeiouwxy]$/;

function patternOf(term: string): string | undefined {
  const { stem, ending = '' } = ENDING.exec(term.toLowerCase())?.groups ?? {};
  if (!stem || !/[aeiouy]/.test(stem)) return undefined;
  if (/^(y|ie)/.test(ending)) return `${stem}(?:y|ies|ied|ying|ie)`;
  if (/^[ei]/.test(ending) && SHORT_STEM.test(stem)) return `${stem}(?:e|es|ed|ing)`;
  const single = stem.replace(/(?<=..)([^aeiouflsz])\1$/, '$1');
  const doubled = `${single.at(-1)}${SHORT_STEM.test(single) ? '' : '?'}`;
  return `${single}(?:s|${doubled}(?:e|es|ed|ing))?`;
}

/** The words of a text that are forms of the terms: "tag" and "tagged" for "tags". */
export function formsIn(text: string, terms: string[]): string[] {
  const patterns = terms.flatMap((term) => patternOf(term) ?? []);
  if (patterns.length === 0) return [];
  return [...new Set(text.toLowerCase().match(new RegExp(`\\b(?:${patterns.join('|')})\\b`, 'g')))];
}
