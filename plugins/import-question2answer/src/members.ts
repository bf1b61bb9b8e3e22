import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Conversion } from './conversion';
import type { Row } from './row';
import { PERMIT, type Site } from './site';

type Member = ArchiveRecord<'member'>;

const LEVEL = { approved: 10, moderator: 80, admin: 100 };
const FLAG = { confirmed: 1, blocked: 2, showsAvatar: 4, mustConfirm: 128, mustBeApproved: 512 };
const SHA1_BYTES = 20;

const base64 = (bytes: Buffer): string => bytes.toString('base64').replace(/=+$/, '');

/** Gathers accounts and profiles. A record waits for its "about" text, so that none of those is kept in memory. */
export class Members {
  private readonly waiting = new Map<string, Member>();
  /** Those who were not asked to confirm their address, and who have not been approved. */
  private readonly unconfirmed = new Set<string>();
  private readonly unapproved = new Set<string>();
  private readonly fields = new Map<string, Map<string, string>>();
  private readonly restrictedFields = new Set<string>();
  /** When the first account was made, as it is written. */
  firstCreated = '';

  constructor(private readonly conversion: Conversion) {}

  survey(): Record<string, (row: Row) => unknown> {
    return {
      users: (row) => this.noteAccount(row),
      userfields: (row) =>
        row.has('permit') && row.number('permit') < PERMIT.all && this.restrictedFields.add(row.text('title')),
      userprofile: (row) => {
        const title = row.text('title');
        const content = ['name', 'location', 'website'].includes(title) && row.text('content').trim();
        if (!content) return;
        this.fields.set(title, (this.fields.get(title) ?? new Map<string, string>()).set(row.text('userid'), content));
      },
    };
  }

  private passwordOf(row: Row): string | undefined {
    if (row.text('passhash')) return row.text('passhash');
    const [salt, check] = [row.bytes('passsalt'), row.bytes('passcheck')];
    if (check.length === SHA1_BYTES) {
      return ['', 'sha1', base64(salt.subarray(0, 8)), base64(salt.subarray(8)), base64(check)].join('$');
    }
    if (check.length > 0) this.conversion.skip('passwords that are damaged, as when an editor has saved the dump');
    return undefined;
  }

  private noteAccount(row: Row): void {
    const [id, level, created] = [row.text('userid'), row.number('level'), row.text('created')];
    const has = (flag: number): boolean => (row.number('flags') & flag) !== 0;
    const isNew = level < LEVEL.approved;
    if (isNew) this.unapproved.add(id);
    if (isNew && !has(FLAG.confirmed)) this.unconfirmed.add(id);
    if (!this.firstCreated || created < this.firstCreated) this.firstCreated = created;
    this.waiting.set(id, {
      type: 'member',
      id,
      name: '',
      username: row.text('handle'),
      email: row.text('email') || undefined,
      // Most sites never insist on confirmation, and their members' accounts work without it.
      email_verified: has(FLAG.confirmed) || !has(FLAG.mustConfirm),
      password: this.passwordOf(row),
      role: level >= LEVEL.admin ? 'admin' : level >= LEVEL.moderator ? 'moderator' : 'user',
      status: has(FLAG.blocked) ? 'suspended' : isNew && has(FLAG.mustBeApproved) ? 'unapproved' : 'active',
      avatar: (has(FLAG.showsAvatar) && row.text('avatarblobid')) || undefined,
      created_at: this.conversion.moment(created),
      last_seen_at: this.conversion.moment(row.text('loggedin')),
    });
  }

  /** Whoever could not read a site must not be let in by the import. */
  holdBack({ permit, options }: Site): void {
    if (permit >= PERMIT.all) return;
    for (const [id, member] of this.waiting) {
      const asksToConfirm = permit === PERMIT.confirmed && options.get('confirm_user_emails') !== '0';
      if (asksToConfirm && this.unconfirmed.has(id)) member.email_verified = false;
      if (permit === PERMIT.approved && this.unapproved.has(id) && member.status === 'active')
        member.status = 'unapproved';
    }
  }

  /** For a site whose accounts another system keeps. */
  addExternal(id: string): void {
    if (id && !this.waiting.has(id))
      this.waiting.set(id, { type: 'member', id, name: /^\d+$/.test(id) ? `User ${id}` : id });
  }

  private *take(member: Member, bio?: string): Generator<ArchiveRecord> {
    const id = String(member.id);
    const field = (title: string): string | undefined =>
      this.restrictedFields.has(title) ? undefined : this.fields.get(title)?.get(id);
    this.waiting.delete(id);
    const name = field('name') ?? member.username ?? member.name;
    yield { ...member, name, location: field('location'), website: field('website'), bio, format: 'text' };
    if (member.username) yield* this.conversion.addresses('user', member.username, { member: id });
  }

  *withProfile(row: Row): Generator<ArchiveRecord> {
    const [title, content] = [row.text('title'), row.text('content')];
    const member = this.waiting.get(row.text('userid'));
    if (!content) return;
    if (this.restrictedFields.has(title)) this.conversion.skip('profile fields that not everyone could see');
    else if (title === 'about' && member) yield* this.take(member, content);
    else if (!this.fields.has(title)) this.conversion.skip("profile fields of the site's own");
  }

  *rest(): Generator<ArchiveRecord> {
    for (const member of this.waiting.values()) yield* this.take(member);
  }
}
