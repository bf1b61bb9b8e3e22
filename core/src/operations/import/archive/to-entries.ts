// Turns each record into the rows that are staged for it.
import { createHash } from 'node:crypto';
import { realpath, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { archiveLink, type ArchiveRecord, BUILT_IN_GROUPS, FORMATS, LIMITS } from '@askloom/sdk/contract';
import { readDomains } from '../../../modules/1-base/site';
import { emailKey } from '../../../modules/2-members/accounts';
import { addressKey } from '../../../modules/7-web/old-addresses';
import { slugFrom } from '../batch';
import type { Report } from '../report';
import { escapeText, toMarkdown } from '../to-markdown';
import { abridged, piecesOf } from './fit';
import { BadRecord, FILE_MB, timeOf } from './read-records';
import { referencesOf } from './references';
import { type Entry, type Kind, MADE_UP, type Reference } from './tables';
import { type Targets, targetsIn } from './targets';

/** What is staged. The other types only say something about the archive. */
type Content = Exclude<ArchiveRecord, { type: 'archive' | 'address_rule' | 'skipped' | 'note' | 'end' }>;

type Texts = Partial<Record<'body' | 'bio' | 'description', string>>;

const TIMES = ['suspended_until', 'last_seen_at', 'edited_at', 'active_at', 'closed_at'];
/** PostgreSQL cannot index much more. */
const ADDRESS_BYTES = 2000;
const TO_MARKDOWN = { markdown: (text: string) => text.replaceAll('\r\n', '\n'), html: toMarkdown, text: escapeText };

/** The key of a record's Markdown, if its type has any. */
function textKeyOf({ type }: Content): keyof Texts | undefined {
  if (type === 'member' || type === 'tag') return type === 'member' ? 'bio' : 'description';
  return ['question', 'article', 'answer', 'comment', 'revision'].includes(type) ? 'body' : undefined;
}

function identityOf(record: Content): [kind: Kind | '', name: string] {
  if (record.type === 'tag') return ['tag', slugFrom(record.name)];
  if (record.type === 'address') return ['address', addressKey(record.path)];
  if (!('id' in record)) return ['', ''];
  return ['body' in record ? 'post' : record.type, String(record.id)];
}

function parentOf(record: Content): string | number | undefined {
  if (record.type === 'answer') return record.question;
  if (record.type === 'file') return record.author;
  return 'post' in record && record.type !== 'address' ? record.post : undefined;
}

/** What the schema cannot say. */
function check(record: Content): void {
  for (const key of TIMES) timeOf((record as Record<string, string | undefined>)[key]);
  if (record.type === 'group' && Object.hasOwn(BUILT_IN_GROUPS, record.id))
    throw new BadRecord(`"${record.id}" is a built-in group, which has no record`);
  if (record.type === 'group' && record.domains) {
    const [unreadable] = readDomains(record.domains).unreadable;
    if (unreadable) throw new BadRecord(`"${unreadable}" is not a domain`);
    if (record.domains.length > LIMITS.groupRules.max)
      throw new BadRecord(`a group has at most ${LIMITS.groupRules.max} domains`);
  }
  if (record.type === 'address' && targetsIn(record).length !== 1)
    throw new BadRecord('an address needs exactly one of "post", "member", "space", "tag" and "file"');
  if (record.type === 'follow' && targetsIn(record).length !== 2)
    throw new BadRecord('a follow needs exactly one of "post", "tag" and "space"');
  if (record.type === 'file' && (record.path === undefined) === (record.base64 === undefined))
    throw new BadRecord('a file needs either "path" or "base64"');
}

interface Setting {
  /** Where the archive's files lie, with no symbolic link in it. */
  root: string;
  /** For the files that the archive holds itself. */
  scratch: string;
  skipsOrphans: boolean;
  targets: Targets;
  report: Report;
}

export class EntryMaker {
  private entries: Entry[] = [];
  private references: Omit<Reference, 'id'>[] = [];
  private lastId = 0;

  constructor(private readonly setting: Setting) {}

  /** The rows that have been made since the last time. */
  take(): { entries: Entry[]; references: Omit<Reference, 'id'>[] } {
    const { entries, references } = this;
    [this.entries, this.references] = [[], []];
    return { entries, references };
  }

  async add(record: Content, place: Pick<Entry, 'file' | 'line'>): Promise<void> {
    check(record);
    if (record.type === 'file') return this.addFile(record, place);
    if (record.type === 'address' && Buffer.byteLength(addressKey(record.path)) > ADDRESS_BYTES)
      return this.setting.report.leaveOut('old addresses that are too long');
    const key = textKeyOf(record);
    const given = key && (record as Texts)[key];
    if (!key || !given) return this.push(record, place);

    const markdown = TO_MARKDOWN[('format' in record && record.format) || 'markdown'](given);
    if (record.type === 'comment') return this.addComment(record, markdown, place);
    const [id, { max }] = [`${MADE_UP}${this.lastId}`, key === 'bio' ? LIMITS.bio : LIMITS.questionBody];
    const start = abridged(markdown, max, archiveLink('file', id));
    if (start) {
      this.setting.report.fit(`texts over ${max} characters, shortened and attached in full`);
      await this.addFile(
        { type: 'file', id, name: 'full-text.md', base64: Buffer.from(markdown).toString('base64') },
        place,
      );
    }
    this.push(Object.assign(record, { [key]: start ?? markdown }), place, start ?? markdown);
  }

  private addComment(comment: ArchiveRecord<'comment'>, markdown: string, place: Pick<Entry, 'file' | 'line'>): void {
    const [body = '', ...rest] = piecesOf(markdown, LIMITS.comment.max);
    if (rest.length > 0) this.setting.report.fit(`comments over ${LIMITS.comment.max} characters, split into several`);
    this.push({ ...comment, body }, place, body);
    for (const piece of rest) {
      const own = {
        id: `${MADE_UP}${this.lastId}`,
        body: piece,
        score: 0,
        reply_to: undefined,
        reply_to_member: undefined,
      };
      this.push({ ...comment, ...own }, place, piece);
    }
  }

  /** Afterwards its `base64` is the name of its content in the scratch folder, or its `path` is known to be sound. */
  private async addFile(file: ArchiveRecord<'file'>, place: Pick<Entry, 'file' | 'line'>): Promise<void> {
    const { root, scratch, skipsOrphans, report } = this.setting;
    let { base64: stored } = file;
    if (stored !== undefined) {
      if (/[^\w\s+/=-]/.test(stored)) throw new BadRecord('"base64" is not Base64');
      const content = Buffer.from(stored, 'base64');
      stored = createHash('sha256').update(content).digest('hex');
      await writeFile(path.join(scratch, stored), content);
    } else {
      const real = await realpath(path.join(root, file.path ?? '')).catch(() => '');
      const found = real.startsWith(root + path.sep) ? await stat(real) : undefined;
      if (!found?.isFile() && !skipsOrphans) throw new BadRecord(`the archive's folder has no file ${file.path}`);
      if (!found?.isFile()) return report.leaveOut('files that the source names but does not hold');
      if (found.size > FILE_MB * 2 ** 20) return report.leaveOut(`files over ${FILE_MB} MB`);
    }
    this.push({ ...file, base64: stored }, place);
  }

  private push(record: Content, place: Pick<Entry, 'file' | 'line'>, markdown = ''): void {
    const id = (this.lastId += 1);
    const [kind, name] = identityOf(record);
    const data = JSON.stringify(record);
    const { username = '', email = '', status } = record.type === 'member' ? record : {};
    this.entries.push({
      id,
      file: place.file,
      line: place.line,
      type: record.type,
      kind,
      name,
      parent: String(parentOf(record) ?? ''),
      alias: (record.type === 'group' ? (record.handle ?? '') : username).toLowerCase(),
      email: email.length <= LIMITS.email.max && FORMATS.email(email) && status !== 'deleted' ? emailKey(email) : '',
      createdAt: timeOf('created_at' in record ? record.created_at : undefined),
      size: data.length,
      data,
    });

    const blank = { entry: id, field: '', kind: '', types: '', isNeeded: 0, guest: '' };
    for (const reference of referencesOf(record)) this.references.push(Object.assign({}, blank, reference));
    for (const link of this.setting.targets.linksIn(markdown)) this.references.push({ ...blank, name: link });
  }
}
