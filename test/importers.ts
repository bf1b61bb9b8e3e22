import { archive } from './archives';

/**
 * A plugin whose importer takes a file that begins with its name. Each further line is a question's title, or else
 * code after `!`, which it runs.
 */
export const linesImporter = (name = 'lines') =>
  archive(`import-${name}`, {
    sdk: '^0.2.0',
    type: undefined,
    importer: {
      name,
      title: 'A list',
      description: 'One title on each line',
      options: { 'tag-name': { title: 'Tag' }, 'old-url': { title: 'Old address', format: 'url' } },
    },
    server: `{ importer: {
      recognizes: async (source) => source.files.length > 0 && (await source.head(source.files[0])).toString().startsWith('${name} '),
      async *convert(source, options) {
        let text = '';
        for await (const piece of source.read(source.files[0])) text += piece;
        const [first, ...lines] = text.trim().split('\\n');
        yield { type: 'archive', version: 1, source: first };
        yield { type: 'note', text: JSON.stringify({ files: source.files, options, env: process.env }) };
        for (const [id, title] of lines.entries()) {
          if (title.startsWith('!')) await eval(title.slice(1));
          else yield { type: 'question', id, title, body: 'From a list.', tags: [options['tag-name'] ?? 'list'], author_name: 'Guest' };
        }
      },
    } }`,
  });

/** Uploads a file for Admin > Import in one piece. */
export async function uploadImport(admin, name, content) {
  const bytes = Buffer.from(content);
  const { id } = await admin.call('POST admin/import', { name, bytes: bytes.length });
  expect((await admin.upload('POST admin/import/piece', bytes, { id, offset: '0' })).code).toBe(200);
  return id;
}
