// Most posts have only paragraphs, lists, emphasis and code. Telling that costs far less than the sanitiser.

const INLINE = 'code em span strong'.split(' ');
const BLOCKS = 'blockquote h1 h2 h3 h4 h5 h6 ol p pre ul'.split(' ');

/** What each element may hold here. No parser closes one of these early. */
const CHILDREN = new Map<string, string[]>([
  ...['', 'blockquote', 'li'].map((tag): [string, string[]] => [tag, [...INLINE, ...BLOCKS]]),
  ...['ol', 'ul'].map((tag): [string, string[]] => [tag, ['li']]),
]);

const DEEPEST = 20;

/** Text with the usual escapes, or a tag that has at most classes. */
const TOKEN = /[^<>&\0]+|&(?:amp|lt|gt|quot|#x27);|<\/([a-z\d]+)>|<([a-z\d]+)(?: class="([\w-]+(?: [\w-]+)*)")?>/y;

const UNESCAPED = new Map([
  ['&quot;', '"'],
  ['&#x27;', "'"],
]);

/** What the sanitiser would give for HTML that has only such tags, properly nested. Undefined for any other. */
export function asPlainMarkup(html: string, classes: string[]): string | undefined {
  const isAllowed = (name: string): boolean =>
    classes.some((allowed) => (allowed.endsWith('*') ? name.startsWith(allowed.slice(0, -1)) : name === allowed));
  const open: string[] = [];
  let clean = '';
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < html.length;) {
    const token = TOKEN.exec(html);
    if (!token) return undefined;
    const { 0: whole, 1: closed, 2: opened, 3: names } = token;
    if (closed && closed !== open.pop()) return undefined;
    if (opened && !(CHILDREN.get(open.at(-1) ?? '') ?? INLINE).includes(opened)) return undefined;
    if (opened && open.push(opened) > DEEPEST) return undefined;
    const kept = names?.split(' ').filter(isAllowed).join(' ');
    clean += opened ? `<${opened}${kept ? ` class="${kept}"` : ''}>` : (UNESCAPED.get(whole) ?? whole);
  }
  return open.length === 0 ? clean : undefined;
}
