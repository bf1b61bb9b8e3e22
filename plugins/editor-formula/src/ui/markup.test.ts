import { draftOf, markdownOf } from './delimiters';
import { markupOf } from './markup';
import { TEMPLATES } from './templates';

const tex = String.raw;

test.each([
  ...Object.values(TEMPLATES),
  tex`\begin{align} a &= b \tag{1} \end{align}`,
  tex`\begin{alignat}{2} 10&x + &3&y \end{alignat}`,
  tex`\newcommand{\sq}[1]{#1^2} \sq{x}`,
  tex`a \over b`,
  tex`\begin{pmatrix}${tex`${tex`\frac{a_{ij}}{2} &`.repeat(9)} \dots \\`.repeat(10)}\end{pmatrix}`,
])('%s is typeset', (source) => {
  expect(markupOf(source, true)).toEqual({ markup: expect.stringContaining('katex-display') });
});

test.each([
  ['an unknown command', tex`\nope`, 'invalid'],
  ['a macro that calls itself', tex`\def\a{\a}\a`, 'invalid'],
  ['a macro that doubles its argument', tex`\def\a#1{\a{#1#1}}\a x`, 'too_large'],
  ['a long macro used many times', tex`\def\a{${'x'.repeat(2000)}}${tex`\a`.repeat(900)}`, 'too_large'],
  ['a macro that repeats its argument', tex`\def\a#1{${'#1'.repeat(1000)}}\a{${'x'.repeat(2000)}}`, 'too_large'],
  ['a billion columns', tex`\def\n{999}\begin{alignedat}{\n\n\n}a\end{alignedat}`, 'too_large'],
  ['a very long formula', 'x'.repeat(5001), 'too_large'],
])('%s is refused', (_name, source, problem) => {
  expect(markupOf(source, true)).toMatchObject({ problem });
});

test.each([
  [tex`\href{https://example.org}{a}`, /<a /],
  [tex`\includegraphics{https://example.org/a.png}`, /<img/],
  [tex`\htmlClass{admin}{a}`, /class="[^"]*admin/],
  [tex`\rule{900em}{900em}`, /:900em/],
])('%s has no such effect', (source, effect) => {
  expect(markupOf(source, false).markup).not.toMatch(effect);
});

test.each([
  ['x^2', '$$x^2$$'],
  ['$x^2$', '$x^2$'],
  ['$$\na \\\\\n\nb\n$$', '$$a \\\\\nb$$'],
])('the selection %j comes back from the dialog as %j', (selection, markdown) => {
  expect(markdownOf(draftOf(selection))).toBe(markdown);
});
