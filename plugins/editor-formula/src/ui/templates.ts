/** By the key of each one's label. */
export const TEMPLATES = {
  fraction: '\\frac{a}{b}',
  root: '\\sqrt{x}',
  sum: '\\sum_{i=1}^{n} x_i',
  integral: '\\int_{a}^{b} f(x)\\,dx',
  limit: '\\lim_{x \\to \\infty} f(x)',
  matrix: '\\begin{pmatrix}\n  a & b \\\\\n  c & d\n\\end{pmatrix}',
  cases: '\\begin{cases}\n  a & \\text{if } x > 0 \\\\\n  b & \\text{otherwise}\n\\end{cases}',
  aligned: '\\begin{aligned}\n  a &= b \\\\\n  &= c\n\\end{aligned}',
};
