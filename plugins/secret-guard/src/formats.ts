/** One kind of secret. `find` gives the place of the first in a text, or -1. */
export interface Format {
  /** A private key has none. */
  name?: string;
  /** Under `kinds` in the locales. An admin's own format has none. */
  kind?: string;
  find: (text: string) => number;
}

// Each repetition is bounded, or follows a prefix and ends the pattern, so no text makes one slow.
const TOKENS: [service: string, kind: string, RegExp][] = [
  // A tag or a username has it in lower case, which hides nothing. The digit tells it from a word such as “asia…”.
  [
    'AWS',
    'access_key',
    /(?:(?<![A-Z0-9])A(?:KI|SI)A[A-Z0-9]{16}|(?<![a-z0-9])(?:akia[a-z0-9]{16}|asia(?=[a-z]{0,15}\d)[a-z2-7]{16}))(?![A-Za-z0-9])/g,
  ],
  [
    'AWS',
    'secret_key',
    /secret[ _-]?access[ _-]?key["'`*\s]{0,9}[:=>]{1,2}["'`*\s]{0,9}[a-z0-9/+]{40}(?![a-z0-9/+])/gi,
  ],
  ['Azure', 'storage_key', /AccountKey=[A-Za-z0-9+/]{86}==/g],
  ['Google', 'api_key', /AIza[\w-]{35}/g],
  ['Google', 'oauth_secret', /GOCSPX-[\w-]{28}/g],
  ['GitHub', 'token', /gh[oprsu]_[A-Za-z0-9]{36,}|github_pat_\w{60,}/g],
  ['GitLab', 'token', /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/g],
  ['Slack', 'token', /(?:xox[abeprs]|xapp)-\d[A-Za-z0-9-]{20,}/g],
  ['Slack', 'webhook', /hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20,}/g],
  ['Discord', 'webhook', /discord(?:app)?\.com\/api\/webhooks\/\d{15,22}\/[\w-]{60,}/g],
  ['Stripe', 'key', /[rs]k_(?:live|test)_[A-Za-z0-9]{24,}/g],
  ['OpenAI', 'key', /sk-[\w-]{16,200}?T3BlbkFJ[\w-]{16,}/g],
  ['Anthropic', 'key', /sk-ant-[a-z]{2,10}\d\d-[\w-]{60,}/g],
  ['Hugging Face', 'token', /(?<![A-Za-z0-9])hf_[A-Za-z]{34}(?![A-Za-z0-9])/g],
  ['npm', 'token', /npm_[A-Za-z0-9]{36}/g],
  ['PyPI', 'token', /pypi-AgE[\w-]{50,}/g],
  ['Docker Hub', 'token', /dckr_pat_[\w-]{27,}/g],
  ['SendGrid', 'key', /SG\.[\w-]{22}\.[\w-]{43}/g],
  ['Atlassian', 'token', /ATATT3[\w=-]{100,}/g],
  ['DigitalOcean', 'token', /do[opr]_v1_[0-9a-f]{64}/g],
  ['Shopify', 'token', /shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}/g],
  ['Vault', 'token', /hv[sb]\.[\w-]{90,}/g],
];

/** People quote the first line alone when they ask about formats, so a line of the key has to follow. */
const PRIVATE_KEY =
  /(?:-{4,5} ?BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY|Private-Lines: \d)[^]{0,400}?[A-Za-z0-9+/]{60}|AGE-SECRET-KEY-1[A-Z0-9]{58}/g;

/** What manuals and careful members write in place of a secret. */
const PLACEHOLDER = /EXAMPLE|REDACTED|x{8}|X{8}|0{12}/;

const finderOf =
  (pattern: RegExp, isPlaceholder: (match: string) => boolean): Format['find'] =>
  (text) => {
    for (const match of text.matchAll(pattern)) if (!isPlaceholder(match[0])) return match.index;
    return -1;
  };

export const WELL_KNOWN: Format[] = [
  { find: finderOf(PRIVATE_KEY, (match) => PLACEHOLDER.test(match.slice(-60))) },
  ...TOKENS.map(([name, kind, pattern]) => ({
    name,
    kind,
    find: finderOf(pattern, (match) => PLACEHOLDER.test(match)),
  })),
];
