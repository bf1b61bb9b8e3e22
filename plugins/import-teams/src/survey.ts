// A first pass over the export, for what the header and the members must know of the rest.
import { createHash } from 'node:crypto';
import { ImportError } from '@askloom/sdk/server';
import type { TeamsExport } from './export';
import { Links } from './links';
import type { Row } from './row';

/** The robot that owns what nobody does. */
export const COMMUNITY = -1;

const MENTION = /(?<![\w@/.+=-])@([\w.-]{1,39}\w)/g;

export interface Survey {
  /** The same in every export of one team. */
  source: string;
  links: Links;
  /** What follows an `@` anywhere, in lower case. */
  mentioned: Set<string>;
  /** Those in users.json, and the robot if it has written anything. */
  userIds: Set<number>;
  /** How many members each `@name` may mean. */
  bearers: Map<string, number>;
  /** The posts that describe tags. */
  descriptions: Map<number, Row | undefined>;
}

/** A mention is a name without its spaces. */
export function mentionsOf(user: Row): string[] {
  const names = ['displayName', 'realName'].flatMap((key) => user.text(key) ?? []);
  return [...new Set(names.map((name) => name.replace(/\s/g, '').toLowerCase()))];
}

/** Tells one team from another by its first entry. */
class Founder {
  private first?: { id: number; createdAt?: string; accountId?: number };

  see(id: number | undefined, row: Row): void {
    if (id && id > 0 && id < (this.first?.id ?? Infinity))
      this.first = { id, createdAt: row.time('creationDate'), accountId: row.id('accountId') };
  }

  get digest(): string | undefined {
    return this.first && createHash('sha256').update(JSON.stringify(this.first)).digest('hex').slice(0, 12);
  }
}

export async function survey(data: TeamsExport): Promise<Survey> {
  const [links, mentioned, userIds] = [new Links(data), new Set<string>(), new Set<number>()];
  const [bearers, descriptions] = [new Map<string, number>(), new Map<number, Row | undefined>()];
  const [member, post] = [new Founder(), new Founder()];
  const read = (text = ''): void => {
    links.read(text);
    for (const [, name = ''] of text.matchAll(MENTION)) mentioned.add(name.toLowerCase());
  };

  for await (const user of data.rows('users')) {
    member.see(user.id('id'), user);
    userIds.add(user.id('id') ?? 0);
    for (const name of mentionsOf(user)) bearers.set(name, (bearers.get(name) ?? 0) + 1);
  }
  for await (const tag of data.rows('tags'))
    for (const key of ['excerptPostId', 'wikiPostId']) if (tag.id(key)) descriptions.set(tag.id(key) ?? 0, undefined);

  let [entries, typed] = [0, 0];
  for await (const row of data.rows('posts')) {
    const id = row.id('id') ?? 0;
    entries += 1;
    if (row.has('postType')) typed += 1;
    post.see(id, row);
    if (row.id('ownerUserId') === COMMUNITY) userIds.add(COMMUNITY);
    if (descriptions.has(id)) descriptions.set(id, row);
    read(row.text('bodyMarkdown') ?? row.text('body'));
  }
  if (entries > 0 && typed === 0)
    throw new ImportError(
      `posts.json in ${data.source.name} is not from Stack Overflow for Teams: no entry has a postType.`,
    );
  for await (const comment of data.rows('comments')) {
    if (comment.id('userId') === COMMUNITY) userIds.add(COMMUNITY);
    read(comment.text('text'));
  }

  const source = `teams-${member.digest ?? post.digest ?? 'empty'}`;
  return { source, links, mentioned, userIds, bearers, descriptions };
}
