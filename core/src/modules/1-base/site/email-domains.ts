// The login setting `allow_email_domains` holds domains, and `*.example.org` for everything under one.

const RULE = /^(\*\.)?[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u;

/** Takes domains as people write them: in any case, after an `@` or a dot, or several to a line. */
export function readDomains(typed: string[]): { domains: string[]; unreadable: string[] } {
  const words = typed.flatMap((line) => line.toLowerCase().split(/[\s,;]+/)).filter(Boolean);
  const rules = [...new Set(words.map((word) => word.replace(/^\*?@/, '').replace(/^\./, '*.')))];
  return { domains: rules.filter((rule) => RULE.test(rule)), unreadable: rules.filter((rule) => !RULE.test(rule)) };
}

/** `address` is in lower case. An empty list allows any. */
export function hasAllowedDomain(address: string, rules: string[]): boolean {
  return (
    rules.length === 0 || rules.some((rule) => address.endsWith(rule.startsWith('*.') ? rule.slice(1) : `@${rule}`))
  );
}
