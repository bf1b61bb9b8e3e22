// SQLite only: it reads the source, and no database.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const LAYERS = [
  'kernel',
  'host',
  ...readdirSync(path.join(__dirname, 'modules'))
    .sort()
    .map((name) => `modules/${name}`),
];

const sources = LAYERS.flatMap((layer, level) =>
  readdirSync(path.join(__dirname, layer), { recursive: true })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => ({
      file: `${layer}/${name}`,
      level,
      text: readFileSync(path.join(__dirname, layer, name), 'utf8'),
    })),
);

/** A table belongs to the layer that defines its model. */
const levelsOfTables = new Map(
  sources.flatMap(({ text, level }) =>
    Array.from(text.matchAll(/defineTable\(\s*'(\w+)'/g), ([, name]) => [name, level]),
  ),
);

/** The text of every `sql` template, every string that starts like a statement, and every cache's list of tables. */
function sqlIn(node) {
  const partsOf = (template) =>
    template.head ? [template.head, ...template.templateSpans.map(({ literal }) => literal)] : [template];
  const own = [
    ...(ts.isTaggedTemplateExpression(node) && node.tag.text === 'sql' ? partsOf(node.template) : []),
    ...(ts.isStringLiteral(node) && /^(SELECT|INSERT|UPDATE|DELETE FROM) /.test(node.text) ? [node] : []),
    ...(ts.isPropertyAssignment(node) && node.name.text === 'tables' ? (node.initializer.elements ?? []) : []),
  ].map(({ text = '' }) => text.replace(/'[^']*'/g, ''));
  ts.forEachChild(node, (child) => void own.push(...sqlIn(child)));
  return own;
}

function tablesAbove({ file, level, text }) {
  const words = sqlIn(ts.createSourceFile(file, text, ts.ScriptTarget.Latest)).flatMap((part) => part.split(/\W+/));
  return [...new Set(words)].filter((word) => levelsOfTables.get(word) > level).map((table) => `${file}: ${table}`);
}

test('no SQL and no cache names a table of a higher layer', () => {
  expect(sources.flatMap(tablesAbove)).toEqual([]);
});

test('the check finds such a table in a query and in a cache, and lets a lower one pass', () => {
  const text = `
    const query = sql\`SELECT 1 FROM users WHERE id = \${id} AND EXISTS (SELECT 1 FROM votes WHERE kind = 'reactions')\`;
    const cache = { tables: ['questions', 'notifications'] };`;
  expect(tablesAbove({ file: 'sample', level: LAYERS.indexOf('modules/3-content'), text })).toEqual([
    'sample: votes',
    'sample: notifications',
  ]);
});
