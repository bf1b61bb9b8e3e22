// A site with 200 spaces: the default one and the seeded teams', all of a size, and a small one.
import type { ManagedSpace } from '@askloom/sdk/contract';
import type { TestMember, TestSite } from '@askloom/sdk/testing';
import { type BenchSite, COMMON_WORD, UNCOMMON_WORD } from './site';

export const TEAMS = 198;
export const SMALL_SPACE = 'small';
const SMALL_SIZE = 10;

/** The member is in the groups of the first teams. Half of those may also read a second team's space. */
const MEMBERS_GROUPS = 20;
const MEMBERS_TEAMS = 30;
/** The wide reader reads all but these. */
const SECRET_TEAMS = 10;

export interface SpacedSite extends BenchSite {
  /** Reads 190 spaces, where `member` reads 32. */
  wideReader: TestMember;
}

/** Before all others, so that every other match is newer. Only the first has the common word. */
export async function askOldest(site: TestSite): Promise<string[]> {
  const ids = [];
  for (let number = 0; number < SMALL_SIZE; number += 1) {
    const content = `Who signs ${number === 0 ? COMMON_WORD : 'a'} form?`;
    const tags = [{ slug_name: 'support' }];
    ids.push((await site.admin.call('POST question', { title: `Leave, part ${number}`, content, tags })).id);
  }
  return ids;
}

const groupOf = (team?: ManagedSpace): string => team?.grants[0]?.group.id ?? '';

const grantsTo = (groups: string[]): { group_id: string; level: 'ask' }[] =>
  groups.map((id) => ({ group_id: id, level: 'ask' }));

/** The member finds the uncommon word as often as on a site without spaces. */
export async function admitReaders(bench: BenchSite, oldest: string[]): Promise<SpacedSite> {
  const { site, member } = bench;
  const { admin } = site;
  const teams = (await admin.call('GET admin/spaces')).filter((space) => !space.is_default);
  const wideReader = await site.addMember();
  const { id: wide } = await admin.call('POST admin/group', { name: 'Nearly everywhere' });
  await admin.call('PUT admin/group/members', { group_id: wide, add: [wideReader.id] });

  for (const [index, team] of teams.slice(0, -SECRET_TEAMS).entries()) {
    if (index < MEMBERS_GROUPS)
      await admin.call('PUT admin/group/members', { group_id: groupOf(team), add: [member.id] });
    const guests = index >= MEMBERS_GROUPS && index < MEMBERS_TEAMS ? [groupOf(teams[index - MEMBERS_GROUPS])] : [];
    await admin.call('PUT admin/space', { id: team.id, grants: grantsTo([groupOf(team), wide, ...guests]) });
  }
  await admin.call('POST admin/space', {
    slug: SMALL_SPACE,
    name: 'Small',
    grants: grantsTo([groupOf(teams[0]), wide]),
  });

  const move = (id: string, space = SMALL_SPACE): Promise<unknown> =>
    admin.call('PUT question/space', { id, space, confirm_widening: true });
  for (const id of oldest) await move(id);
  const { list } = await admin.call('GET search', { q: UNCOMMON_WORD, size: 50 });
  for (const [index, { object }] of list.entries()) await move(object.id, teams[index]?.slug);
  return { ...bench, wideReader };
}
