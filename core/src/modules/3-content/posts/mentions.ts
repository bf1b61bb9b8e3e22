// A text keeps `@name` as it was typed, and beside it whom that meant. Its HTML shows what they are called today.
import { groupPath, profilePath } from '@askloom/sdk/contract';
import { column, defineTable, insertAll, isIn, type Reader, sql, type Tx } from '../../../kernel/database';
import { escapeHtml } from '../../../kernel/html';
import { basePathOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Body } from '../../1-base/texts';
import { captured, capturedInProse, rewriteProse } from './prose';

/** Not after a character of an address, so `ann@example.org` and `example.org/@ann` name nobody. */
const MENTION = /(?<![\w@/.+=-])@([\w.-]{2,40})(?![\w@])/g;
/** `[her](/users/ann)`, or `[@ann](/users/ann)` as Apache Answer has it. It follows its member too, but notifies nobody. */
const PROFILE_LINK = /<a href="([^"]*?)\/users\/([\w.-]{2,40})((?:[/?#][^"]*)?"[^>]*)>([^]*?)<\/a>/g;
const MOST_NAMES = 400;
const NOBODY = 0;

/** Of the names in one text, only so many notify anybody. */
export const MOST_TOLD = 20;

/** Finds the texts to render again when a name changes. `userId` is a meaning, as below. */
export const mentionIndex = defineTable('mentions', { userId: column.integer, postId: column.integer });

export type Mentions = Body['mentions'];

/** By a name as it was typed: a member's key, or a group's with a minus. A name that was nobody's stays so, whoever takes it later. */
type Meanings = Map<string, number>;

export const meaningOfGroup = (groupId: number): number => -groupId;

export function meaningsOf(mentions: Mentions): Meanings {
  const pairs = mentions?.split(' ').map((pair) => pair.split(':')) ?? [];
  return new Map(pairs.map(([name = '', id]) => [name, Number(id)]));
}

export const mentionsOf = (meanings: Meanings): Mentions =>
  Array.from(meanings, ([name, id]) => `${name}:${id}`).join(' ') || null;

const membersIn = (meanings: Meanings): number[] => [...new Set(meanings.values())].filter((id) => id !== NOBODY);

/** Where both have a name, the first decides. */
export function joinMentions(first: Mentions, second: Mentions): Mentions {
  return mentionsOf(new Map([...meaningsOf(second), ...meaningsOf(first)]));
}

/** A name may end in a full stop, and so may the sentence around it. The longest reading comes first. */
function readingsOf(typed: string): string[] {
  const name = typed.toLowerCase();
  return /.[._-]$/.test(name) ? [name, ...readingsOf(name.slice(0, -1))] : [name];
}

/** Every name that a text may mention, in code too. */
export function namesMentionedIn(text: string): string[] {
  return text.includes('@') ? captured(text, MENTION).flatMap(readingsOf).slice(0, MOST_NAMES) : [];
}

async function resolve(db: Reader, names: string[], known: Meanings): Promise<Meanings> {
  const owners = await db.query<{ username: string; id: number }>(
    sql`SELECT username, coalesce(merged_into, id) AS id FROM users WHERE username ${isIn(names)}
      UNION ALL SELECT handle, -id FROM user_groups WHERE handle ${isIn(names)} AND handle <> ''`,
  );
  const today = new Map(owners.map(({ username, id }) => [username, id]));
  return new Map(names.map((name) => [name, known.get(name) ?? today.get(name) ?? NOBODY]));
}

/** A deleted account has no profile to link to, and so is left out. */
async function usernamesOf(db: Reader, ids: number[]): Promise<Map<number, string>> {
  const members = await db.query<{ id: number; username: string }>(
    sql`SELECT id, username FROM users WHERE id ${isIn(ids)} AND status <> 'deleted'
      UNION ALL SELECT -id, handle FROM user_groups WHERE id ${isIn(ids.filter((id) => id < 0).map((id) => -id))}`,
  );
  return new Map(members.map(({ id, username }) => [id, username]));
}

/** Links each `@name` in sanitised HTML. One that `known` lacks means whoever has that name now. */
export async function linkMentions(
  { db, settings }: Site,
  html: string,
  known: Mentions,
): Promise<Pick<Body, 'html' | 'mentions'>> {
  const { site_url: siteUrl } = settings.current.general;
  const basePath = basePathOf(siteUrl);
  const isOwn = (root: string, name: string, text: string): boolean =>
    root === basePath || root === siteUrl || (text === `@${name}` && /^(\/[\w.~-]+)*$/.test(root));
  const linkedNames = Array.from(html.matchAll(PROFILE_LINK)).flatMap(([, root = '', name = '', , text = '']) =>
    isOwn(root, name, text) ? name.toLowerCase() : [],
  );
  const typedNames = html.includes('@') ? capturedInProse(html, MENTION).flatMap(readingsOf) : [];
  const names = [...new Set([...typedNames, ...linkedNames])].slice(0, MOST_NAMES);
  if (names.length === 0) return { html, mentions: null };
  const meanings = await resolve(db, names, meaningsOf(known));
  const usernames = await usernamesOf(db, membersIn(meanings));

  const link = (whole: string, typed: string): string => {
    const name = readingsOf(typed).find((reading) => meanings.get(reading));
    const meaning = meanings.get(name ?? '') ?? NOBODY;
    const username = name && usernames.get(meaning);
    if (!username) return whole;
    const shown = username === name ? typed.slice(0, name.length) : escapeHtml(username);
    const path = meaning < 0 ? groupPath(username) : profilePath(username);
    return `<a class="mention" href="${basePath}${path}">@${shown}</a>${typed.slice(name.length)}`;
  };
  const relink = (whole: string, root: string, name: string, rest: string, text: string): string => {
    if (!isOwn(root, name, text)) return whole;
    const id = meanings.get(name.toLowerCase()) ?? NOBODY;
    // Not every page under `/users` is a profile.
    if (id <= NOBODY && text !== `@${name}`) return whole;
    const username = id > NOBODY && usernames.get(id);
    if (!username) return text;
    if (username === name) return whole;
    const address = (root === siteUrl ? siteUrl : basePath) + profilePath(username);
    const shown =
      text === `@${name}` ? `@${escapeHtml(username)}` : text.replace(`${siteUrl}/users/${name}`, () => address);
    return `<a href="${address}${rest}>${shown}</a>`;
  };
  const linked = rewriteProse(html, (text) => text.replace(MENTION, link)).replace(PROFILE_LINK, relink);
  return { html: linked, mentions: mentionsOf(meanings) };
}

/** Returns how to give the `@name`s in a text's prose the names that their members and groups have today. */
export async function renamerFor(db: Reader, known: Mentions): Promise<(prose: string) => string> {
  const meanings = meaningsOf(known);
  const usernames = meanings.size > 0 ? await usernamesOf(db, membersIn(meanings)) : new Map<number, string>();
  return (prose) =>
    prose.replace(MENTION, (whole, typed: string) => {
      const name = readingsOf(typed).find((reading) => meanings.get(reading)) ?? '';
      const username = usernames.get(meanings.get(name) ?? NOBODY);
      return username && username !== name ? `@${username}${typed.slice(name.length)}` : whole;
    });
}

/** The usernames and the groups' handles that `linkMentions` linked in a post. */
export function mentionsIn(html: string): string[] {
  return captured(html, /<a class="mention" href="[^"]*\/([\w.-]+)">/g);
}

/** Notes whom these texts mention. Returns the ids of those in which someone's name has changed since they were rendered. */
export async function indexMentions(tx: Tx, stored: (Body & { id: number })[]): Promise<number[]> {
  const mentioning = stored
    .map(({ id, html, mentions }) => ({ id, html, members: membersIn(meaningsOf(mentions)) }))
    .filter(({ members }) => members.length > 0);
  if (mentioning.length === 0) return [];
  const rows = mentioning.flatMap(({ id, members }) => members.map((userId) => ({ userId, postId: id })));
  await insertAll(tx, mentionIndex, rows, { skipDuplicates: true });

  const usernames = await usernamesOf(
    tx,
    rows.map(({ userId }) => userId),
  );
  return mentioning
    .filter(({ html, members }) => mentionsIn(html).some((name) => !members.some((id) => usernames.get(id) === name)))
    .map(({ id }) => id);
}
