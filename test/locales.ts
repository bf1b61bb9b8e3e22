import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

export const inRepository = (...parts) => path.join(__dirname, '..', ...parts);

export const readJson = (file) => JSON.parse(readFileSync(inRepository(file), 'utf8'));

/** Every value of a tree, as `[dotted key, value]`. */
export const leavesOf = (tree, prefix = '') =>
  Object.entries(tree).flatMap(([key, value]) =>
    typeof value === 'object' && value ? leavesOf(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );

/** The functions that take a key, with its place among their arguments. `refuse` may have a status before it. */
const TAKES_KEY = { t: 0, 'useTranslate()': 0, counted: 0, invalid: 1, refuse: 0 };

function isKey(node) {
  const { parent } = node;
  if (ts.isConditionalExpression(parent) || ts.isParenthesizedExpression(parent)) return isKey(parent);
  if (ts.isBinaryExpression(parent))
    return parent.operatorToken.kind === ts.SyntaxKind.QuestionQuestionToken && isKey(parent);
  // The server's messages are `{ key, values }`.
  if (ts.isPropertyAssignment(parent)) return parent.name.getText() === 'key' && /^.[a-z]+\./.test(node.getText());
  if (!ts.isCallExpression(parent)) return false;
  const callee = parent.expression.getText().replace(/^.*\.t$/s, 't');
  // The core has functions of that name too, which take no key.
  if (callee === 'counted' && !node.getText().includes('.')) return false;
  const skipped = Number(callee === 'refuse' && ts.isNumericLiteral(parent.arguments[0]));
  return parent.arguments[TAKES_KEY[callee] + skipped] === node;
}

/**
 * What the source in these folders can spell: its `words` (names and literals), its `templates` (the fixed parts
 * around each `${}`), and of both kinds those that it `asks` to have translated.
 */
export function scanSource(folders) {
  const found = { words: new Set(), templates: [], asks: [] };
  const visit = (node) => {
    if (ts.isIdentifier(node) || ts.isNumericLiteral(node)) found.words.add(node.text);
    if (ts.isStringLiteralLike(node)) {
      // The keys of reasons have an underscore for the dot.
      found.words.add(node.text).add(node.text.replace('.', '_'));
      if (isKey(node)) found.asks.push([node.text]);
    }
    if (ts.isTemplateExpression(node)) {
      const parts = [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)];
      // One that starts a key, or that joins two words as `nice_answer` does.
      if (/^[\w-]+\./.test(parts[0]) || parts.join() === ',_,') found.templates.push(parts);
      if (isKey(node)) found.asks.push(parts);
    }
    ts.forEachChild(node, visit);
  };
  for (const folder of folders) {
    const files = readdirSync(inRepository(folder), { recursive: true });
    for (const file of files.filter((name) => /(?<!\.test)\.tsx?$/.test(name))) {
      const text = readFileSync(inRepository(folder, file), 'utf8');
      visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
    }
  }
  return found;
}

/** Whether a template gives this key, when each of its gaps holds something that `fills` accepts. */
export function spells([fixed, ...rest], key, fills) {
  if (!key.startsWith(fixed)) return false;
  const tail = key.slice(fixed.length);
  if (rest.length === 0) return tail === '';
  return [...tail].some((_, index) => spells(rest, tail.slice(index + 1), fills) && fills(tail.slice(0, index + 1)));
}
