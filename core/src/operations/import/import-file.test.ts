// SQLite only: files are unpacked and converted before any of them reaches the database.
import { execFileSync } from 'node:child_process';
import { readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { ZipFile } from 'yazl';
import { tarball, upload } from '#test/archives';
import { newFolder, WHEN, writeDump } from '#test/dumps';
import { linesImporter } from '#test/importers';
import { newSite } from '#test/sites';

let site, folder;

beforeAll(async () => {
  [site, folder] = await Promise.all([newSite(), newFolder()]);
  expect((await upload(site, linesImporter())).data).toMatchObject({ enabled: false, only_imports: true });
});

async function saved(name, content) {
  await writeFile(path.join(folder, name), content);
  return path.join(folder, name);
}

function zipOf(files, options = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, { compress: false, ...options[name] });
  zip.end();
  return buffer(zip.outputStream);
}

async function sevenZipOf(dir, ...flags) {
  const file = path.join(await newFolder(), 'packed.7z');
  const program = require.resolve('7z-wasm/cli.js');
  execFileSync(process.execPath, [program, 'a', ...flags, `/nodefs${file}`, path.basename(dir)], {
    cwd: path.dirname(dir),
  });
  return readFile(file);
}

const LIST = 'lines of a test\nHow do I begin?\nHow do I end?\n';

const dryRun = (importer, file) => site.run('import', importer, file, '--dry-run');

const filesSeenIn = ({ stdout, stderr }) =>
  JSON.parse(/^\{"files.*/m.exec(stdout)?.[0] ?? JSON.stringify({ files: stderr })).files;

test('an installed importer is a command although it is off, with its options as flags and no environment', async () => {
  expect((await site.run('import', '--help')).stdout).toMatch(/stack-exchange[^]*lines \[options\] <file>/);
  const file = await saved('list.txt', gzipSync(LIST));
  const { code, stdout } = await site.run('import', 'lines', file, '--tag-name', 'moved', '--old-url', 'old.example');
  expect([code, stdout]).toEqual([0, expect.stringContaining('2 questions')]);
  expect(stdout).toContain('"options":{"tag-name":"moved","old-url":"https://old.example"},"env":{}');
  expect((await site.admin.call('GET question/page', { tag: 'moved' })).count).toBe(2);
});

test('a tar gives its files and hard links, without its enclosing folder, litter or symbolic links', async () => {
  const packed = tarball([
    { path: 'export/', type: 'Directory', mode: 0o500 },
    { path: 'export/a.txt', content: 'lines in a tar\nIs it whole?' },
    { path: 'export/._a.txt', content: 'litter' },
    { path: 'export/more/hard.txt', type: 'Link', linkpath: 'export/a.txt' },
    { path: 'export/soft.txt', type: 'SymbolicLink', linkpath: 'a.txt' },
  ]);
  expect(filesSeenIn(await dryRun('lines', await saved('named-wrongly.zip', packed)))).toEqual([
    'a.txt',
    'more/hard.txt',
  ]);
});

test('an archive in a zip is read from its header on, whatever its files are called', async () => {
  const question = {
    type: 'question',
    id: 1,
    title: 'Which is first?',
    body: 'The header.',
    tags: ['a'],
    author_name: 'A',
  };
  const files = {
    'site/a.jsonl': JSON.stringify(question),
    'site/z.jsonl': '\uFEFF{"version":1,"type":"archive"}\r\n',
    'site/files/attached.jsonl': 'not a record',
    'site/link.jsonl': 'a.jsonl',
    '__MACOSX/site/._a.jsonl': 'litter',
  };
  const file = await saved('site.zip', await zipOf(files, { 'site/link.jsonl': { mode: 0o120777 } }));
  expect(await dryRun('archive', file)).toMatchObject({ code: 0, stdout: expect.stringContaining('1 questions') });
});

test("a Stack Exchange dump's 7z gives what its folder gives, and one that is cut short is refused", async () => {
  const post = {
    Id: 1,
    PostTypeId: 1,
    CreationDate: WHEN,
    Title: 'A packed question',
    Body: '<p>Text.</p>',
    Tags: '<a>',
  };
  const dir = await writeDump({ Posts: [post] });
  await symlink('Posts.xml', path.join(dir, 'link.xml'));
  const packed = await sevenZipOf(dir, '-m0=BZip2', '-snl');
  const reportOf = async (file) => (await dryRun('stack-exchange', file)).stdout.replace(/^\[.*\n/gm, '');
  const expected = await reportOf(dir);
  expect(expected).toContain('1 questions');
  expect(await reportOf(await saved('dump.7z', packed))).toBe(expected);
  expect((await dryRun('stack-exchange', await saved('half.7z', packed.subarray(0, -40)))).stderr).toMatch(
    /^error: half\.7z cannot be unpacked/,
  );
});

const TAR = tarball([
  { path: 'a.txt', content: LIST },
  { path: 'b.txt', content: 'More.' },
]);

test.each([
  ['cut.tar.gz', () => TAR.subarray(0, -6), /cut\.tar\.gz is cut short or damaged/],
  ['cut.tar', () => gunzipSync(TAR).subarray(0, 1024), /cut\.tar cannot be unpacked.*ends too early/],
  ['out.tar', () => tarball([{ path: '../a.txt', content: LIST }]), /out\.tar cannot be unpacked.*'\.\.'/],
  [
    'bad.zip',
    async () => Buffer.from((await zipOf({ a: LIST })).toString('latin1').replace('begin', 'BEGIN'), 'latin1'),
    /bad\.zip.*checksum of a is wrong/,
  ],
  ['other.txt', () => 'Something else', /other\.txt does not look like a file from A list/],
  [
    'refused.txt',
    () => `${LIST}!throw Object.assign(new Error('No, thanks.'), { name: 'ImportError' })`,
    /^error: No, thanks\.$/m,
  ],
  [
    'bug.txt',
    () => `${LIST}!setTimeout(() => null.x); new Promise(() => {})`,
    /importer lines failed on bug\.txt: Cannot read/,
  ],
  ['quit.txt', () => `${LIST}!process.exit(0)`, /importer lines failed on quit\.txt: its process ended with code 0/],
])('%s is refused by its name, and leaves nothing behind', async (name, content, message) => {
  const outcome = await site.run('import', 'lines', await saved(name, await content()));
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  expect((await readdir(site.dataDir)).filter((entry) => /scratch|\.txt/.test(entry))).toEqual([]);
});
