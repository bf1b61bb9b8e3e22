import { protectFormulas } from './protect';
import { findFormulas } from './scan';

const found = (text) => findFormulas(text).map(({ tex, display }) => (display ? [tex] : tex));

test.each([
  ['Let $a_1 * b_2$ and $c*d$ be', ['a_1 * b_2', 'c*d']],
  ['$a<b$ and $c>d$', ['a<b', 'c>d']],
  ['$a$$b$', ['a', 'b']],
  ['the $n$th, $n$-th and H$_2$O', ['n', 'n', '_2']],
  ['$ x + y $ or $\\alpha $ or $ x $', ['x + y', '\\alpha', 'x']],
  ['$2x$, $5$ and $1, 2, 3$', ['2x', '5', '1, 2, 3']],
  ['$[a, b](x)$ and $(0, 1]$', ['[a, b](x)', '(0, 1]']],
  ['$\\$5 + x$', ['\\$5 + x']],
  ['\\\\$x$', ['x']],
  ['$a +\nb$', ['a +\nb']],
  ['It is $5, so $x$ is cheap', ['x']],
  ['设$x$为', ['x']],
  ['（$x$），$速度 = s/t$。', ['x', '速度 = s/t']],
  ['售价$5，变量$x$很小', ['x']],
  ['见 https://example.org/a，其中$x$为', ['x']],
  ['# On $e$', ['e']],
  ['[see $x$](https://example.org/$a$)', ['x']],
  ['`$a$` and $b$ and ``c ` $d$``', ['b']],
  ['A lone ` here\n\n$x$ and `', ['x']],
  ['a[^1]\n\n[^1]: $x$\n\n    $y$', ['x', 'y']],
  ['1. One\n\n    $x$', ['x']],
  ['| a | b |\n|---|---|\n| $|x|$ | $\\|y\\|$ |', ['|x|', '\\|y\\|']],
  ['<div>\n$x$\n</div>', ['x']],
  ['So $$a \\\\ b$$ holds', [['a \\\\ b']]],
  ['$$\na\n+ b\n=\nc\n$$', [['a\n+ b\n=\nc']]],
  ['We have $$a\n- b$$ here', [['a\n- b']]],
  ['$$\na\n\n    b\n$$\n$c$', [['a\n\n    b'], 'c']],
  ['$$\\text{if $x$}$$', [['\\text{if $x$}']]],
  ['> $$\n> a\n> > b\n> $$', [['a\n> b']]],
  ['> > $$a\n> > b$$', [['a\nb']]],
  ['- $$\n  a\n  + b\n  $$\n- $c$', [['a\n  + b'], 'c']],
  ['1. So\n   > $$\n   > a\n   > $$', [['a']]],
])('%j holds %j', (text, formulas) => {
  expect(found(text)).toEqual(formulas);
});

test.each([
  '$5 and $10',
  '$5-$10, or $5/$6',
  '5$ and 10$',
  '5 $ + tax = 6 $',
  'US$5 or CA$ 7',
  '$5 here and 10$ there',
  'Price ($) and cost ($)',
  '价格（$）和成本（$）',
  '变量$HOME，$PATH和$USER',
  '这里$5，那里10$',
  'Type "$" or "$"',
  '$HOME/$USER and ${a}${b}',
  '$foo_bar = $baz',
  '$ cd my_app\n$ ls',
  '\\$x\\$ and \\$\\$y\\$\\$',
  '$$ $$',
  '$$$a$$$',
  '- Cheap: $$\n- Fair: $$',
  '$a\n\nb$',
  '$$a\n\nb$$',
  '| a |\n|---|\n| $a |\n| b$ |',
  '`$x$`',
  '`a\n$x$`',
  'From $a to `b$`',
  '```\n$x$\n```',
  '~~~sh\n$$x$$\n~~~',
  '````\n```\n$x$\n````',
  '```\n$x$',
  '> ```\n> $x$\n> ```',
  '- a\n  ```\n  $x$\n  ```',
  '$$\n~~~\n$$\n~~~',
  '    $x$',
  '\t$$x$$',
  '- a\n\n      $x$',
  '>     $x$',
  '$$ is the PID:\n\n    echo $$',
  '<code>$x$</code> <PRE>\n$y$\n</PRE> <!-- $z$ -->',
  '[a](/$x$ "$y$") [b](</a $x$>) [c](/f(1)/$x$)',
  '$a [b](/c$)',
  '![$x$](/a.png)',
  '[1]: /odata/$x$',
  'https://example.org/$x$ <https://example.org/$y$> www.example.org/$z$',
  '<a href="/$x$">a</a>',
])('%j is left as it is', (text) => {
  expect(protectFormulas(text)).toBe(text);
});

test('a formula becomes one line in which nothing means anything to Markdown', () => {
  expect(protectFormulas('$$\r\na_b\r\n|c\r\n$$\r\n')).toBe(
    '<code class="formula formula-display">a&#95;b&#10;&#124;c</code>\n',
  );
});

describe('hostile text takes linear time', () => {
  const LONGEST_POST = 65_535;
  const timeOf = (text) => {
    const before = process.cpuUsage();
    protectFormulas(text);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };

  const units = [
    '$',
    '$ ',
    '$a',
    '$$ ',
    '$$\n\n',
    '$a$ ',
    '\\',
    '\\$',
    '`',
    '` ``',
    '\\``',
    '](',
    ']( ',
    '](a "',
    '](<',
    '](()',
  ];
  units.push(
    '![',
    '<a ',
    '<a b=',
    '<code>',
    '<code ',
    '<!--',
    'www.',
    '>',
    '> $$\n',
    '- ',
    '- $\n',
    ' ',
    '\n',
    '\n ',
    '|$',
  );

  test.each(units.flatMap((unit) => ['$a', '$$\n'].map((opening) => [unit, opening])))(
    '%j after %j',
    (unit, opening) => {
      const hostile = (length) => `${(opening + unit.repeat(length)).slice(0, length - 2)}$$`;
      const fastest = (text) => Math.min(timeOf(text), timeOf(text));
      // Sixteen times the text would take 256 times as long if the time were quadratic.
      expect(fastest(hostile(LONGEST_POST))).toBeLessThan(64 * fastest(hostile(4096)) + 150);
    },
  );
});
