import type { Tx } from '../../../kernel/database';

/** An account as it was just before its erasure. */
interface ErasedMember {
  id: number;
  username: string;
  /** Trimmed and in lower case. Null if the account was deleted earlier, and so had lost its address. */
  emailKey: string | null;
}

/** Something that a module keeps about members. */
interface MemberDataPart {
  /** In the archive it is `<name>.json`. */
  name: string;
  /** What the member may take away: no hashes or secrets, and nothing of other people's. A long list comes in batches. */
  read?: (userId: number) => Promise<object[]> | AsyncIterable<object[]>;
  /** Runs in the transaction that erases the member, whose row in `users` stays. */
  erase?: (tx: Tx, member: ErasedMember) => Promise<unknown>;
}

/** Each module adds what it keeps, so that an archive and an erasure need not know of its tables. */
export class MemberData {
  readonly parts: MemberDataPart[] = [];

  add(part: MemberDataPart): void {
    if (this.parts.some(({ name }) => name === part.name)) throw new Error(`Two modules keep "${part.name}"`);
    this.parts.push(part);
  }
}
