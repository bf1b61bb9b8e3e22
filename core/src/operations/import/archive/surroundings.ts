import { type ArchiveRecord, profilePath, spacePath, tagPath } from '@askloom/sdk/contract';
import { isIn, sql } from '../../../kernel/database';
import { addressOf, type Site } from '../../../modules/1-base/site';
import { rewriteMarkdownProse } from '../../../modules/1-base/texts';
import { users } from '../../../modules/2-members/accounts';
import { ATTACHMENTS } from '../../../modules/2-members/uploads';
import { meaningOfGroup, type Mentions, mentionsOf, namesMentionedIn } from '../../../modules/3-content/posts';
import { spaces } from '../../../modules/3-content/spaces';
import { pathOfPost } from '../../../modules/7-web/old-addresses';
import type { Staging } from '../staging';
import type { Lookup, Places, PostKeys } from './places';
import { referencesOf } from './references';
import { guestOf, type Kind } from './tables';
import type { Targets } from './targets';

/** What every step of an archive's import works with. */
export interface Context {
  site: Site;
  staging: Staging;
  places: Places;
  targets: Targets;
  /** Credited with what has no author and needs none, such as a tag. */
  adminId: number;
}

/** All that a batch of records refers to, as it is on this site. */
export interface Surroundings extends Record<'member' | 'group' | 'space', Lookup<number>> {
  post: Lookup<PostKeys>;
  file: Lookup<string>;
  authorOf(record: { author?: string | number; author_name?: string }): number;
  /** Points a text's links at this site. */
  rewrite(markdown: string): Promise<string>;
  /** Whom its `@name`s meant on the old site. */
  mentionsIn(markdown: string): Mentions;
}

const IMAGE_OF_ATTACHMENT = new RegExp(`!\\[([^\\]\\n]{0,300})\\](?=\\([^\\s)]{0,600}/uploads/${ATTACHMENTS}/)`, 'g');

function textOf(record: ArchiveRecord): string {
  if (record.type === 'member') return record.bio ?? '';
  if (record.type === 'tag') return record.description ?? '';
  return 'body' in record ? (record.body ?? '') : '';
}

export async function loadSurroundings(
  { site, staging, places, targets }: Context,
  records: ArchiveRecord[],
): Promise<Surroundings> {
  const texts = records.map(textOf).filter(Boolean);
  const links = await targets.resolve([...new Set(texts.flatMap((text) => targets.linksIn(text)))]);
  const aliases = await staging.db.query<{ kind: Kind; name: string; alias: string }>(
    sql`SELECT kind, name, alias FROM entries WHERE alias <> '' AND alias ${isIn(texts.flatMap(namesMentionedIn))}`,
  );
  const wanted: { kind?: string; name: string; guest?: string }[] = [
    ...records.flatMap(referencesOf),
    ...links.values(),
    ...aliases,
  ];
  const namesOf = (kind: Kind, among: Iterable<(typeof wanted)[number]> = wanted): string[] => {
    const names = new Set<string>();
    for (const one of among) if (one.kind === kind) names.add(one.name).add(one.guest ?? one.name);
    return [...names];
  };
  const [member, group, space, post, file] = await Promise.all([
    places.members(namesOf('member')),
    places.groups(namesOf('group')),
    places.spaces(namesOf('space')),
    places.posts(namesOf('post')),
    places.uploads('file', namesOf('file')),
  ]);

  const profiles = await site.db.byIds(
    users,
    namesOf('member', links.values()).flatMap((name) => member(name) ?? []),
  );
  const linkedSpaces = await site.db.byIds(
    spaces,
    namesOf('space', links.values()).flatMap((name) => space(name) ?? []),
  );
  const pathOf = <Found>(found: Found | undefined, toPath: (found: Found) => string): string | undefined =>
    found === undefined ? undefined : addressOf(site, toPath(found));
  const addresses = {
    post: (name: string) => pathOf(post(name), pathOfPost),
    file: (name: string) => pathOf(file(name), (stored) => `/uploads/${stored}`),
    member: (name: string) => pathOf(profiles.get(member(name) ?? 0)?.username, profilePath),
    space: (name: string) => pathOf(linkedSpaces.get(space(name) ?? 0)?.slug, spacePath),
    tag: (name: string) => pathOf(name, tagPath),
  };
  const addressFor = (link: string): string | undefined => {
    const target = links.get(link);
    return target && addresses[target.kind](target.name);
  };

  const meanings = new Map(
    aliases.map(({ kind, name, alias }) => [
      alias,
      kind === 'group' ? meaningOfGroup(group(name) ?? 0) : (member(name) ?? 0),
    ]),
  );
  return {
    ...{ member, group, space, post, file },
    authorOf: (record) => (member(record.author) ?? member(guestOf(record))) as number,
    async rewrite(markdown) {
      if (targets.linksIn(markdown).length === 0) return markdown;
      // No browser shows an attachment as an image.
      return rewriteMarkdownProse(markdown, (prose) =>
        targets.rewrite(prose, addressFor).replace(IMAGE_OF_ATTACHMENT, (_image, text: string) => `[${text || '📎'}]`),
      );
    },
    mentionsIn(markdown) {
      const known = namesMentionedIn(markdown).filter((name) => meanings.has(name));
      return mentionsOf(new Map(known.map((name) => [name, meanings.get(name) ?? 0])));
    },
  };
}
