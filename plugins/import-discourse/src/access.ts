// Who may do what in each category. Where the two products differ, fewer people get in, never more.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Category, Forum } from './forum';

type Grant = ArchiveRecord<'space'>['grants'][number];
type GroupId = Grant['group'];

/** By `permission_type`. */
const LEVELS: Record<number, Grant['level']> = { 1: 'ask', 2: 'answer', 3: 'read' };
const RISING: Grant['level'][] = ['read', 'answer', 'ask'];

/** Discourse's everyone, moderators, staff, logged-in users and trust level 0. Admins read every space anyway. */
const BUILT_IN: Record<number, string> = { 0: 'everyone', 2: 'staff', 3: 'staff', 5: 'members', 10: 'members' };
const [ADMINS, VISITORS, LOGGED_IN] = [1, 4, 5];

export class Access {
  private readonly grants = new Map<number, Grant[]>();
  /** Groups made for a subcategory, of those members of one of its groups who may also read its parent. */
  readonly narrowed: { id: string; category: Category; members: number[] }[] = [];

  constructor(private readonly forum: Forum) {}

  grantsOf(category: Category): Grant[] {
    const known = this.grants.get(category.id);
    if (known) return known;
    // Parents that form a circle find this, as does a missing parent below.
    this.grants.set(category.id, []);
    const parent = this.forum.categories.get(category.parent);
    let grants = this.ownGrants(category);
    if (category.parent) grants = this.within(parent ? this.grantsOf(parent) : [], grants, category);
    if (this.forum.withPrivateTopics.has(category.id)) {
      grants = this.within([{ group: 'staff', level: 'read' }], grants, category);
    }
    grants.sort((a, b) => RISING.indexOf(a.level) - RISING.indexOf(b.level));
    const highest = [...new Map(grants.map((grant) => [grant.group, grant])).values()];
    this.grants.set(category.id, highest);
    return highest;
  }

  isOpen(categoryId: number): boolean {
    const category = this.forum.categories.get(categoryId);
    return category ? this.grantsOf(category).some(({ group }) => group === 'everyone') : categoryId === 0;
  }

  /** Topics without a category go into the default space, and so does General, which would be its twin. */
  spaceOf(categoryId: number): number | 'default' {
    const category = this.forum.categories.get(categoryId);
    if (!category) return categoryId || 'default';
    const isUncategorized = this.forum.settings.get('uncategorized_category_id') === String(categoryId);
    const isGeneral = category.name === 'General' && !category.parent;
    const takesAll = this.grantsOf(category).some(({ group, level }) => group === 'everyone' && level === 'ask');
    return (isUncategorized || isGeneral) && takesAll ? 'default' : categoryId;
  }

  private ownGrants({ id, isRestricted }: Category): Grant[] {
    const rows = this.forum.permissions.get(id);
    if (!rows) return isRestricted ? [] : [{ group: 'everyone', level: 'ask' }];
    const grants = rows.flatMap(({ group, type }): Grant[] => {
      const level = LEVELS[type];
      if (group === VISITORS) {
        return rows.some((row) => row.group === LOGGED_IN) ? [{ group: 'everyone', level: 'read' }] : [];
      }
      if (!level || group === ADMINS || !(BUILT_IN[group] || this.forum.groups.has(group))) return [];
      return [{ group: BUILT_IN[group] ?? group, level }];
    });
    return grants.filter(({ group }) => !isRestricted || group !== 'everyone');
  }

  private within(outer: Grant[], grants: Grant[], category: Category): Grant[] {
    const admits = (group: GroupId): boolean => outer.some((grant) => grant.group === group);
    return grants.flatMap(({ group, level }) => {
      if (admits('everyone') || admits(group) || (admits('members') && group !== 'everyone')) return [{ group, level }];
      if (group === 'everyone' || group === 'members') return outer.map((grant) => ({ group: grant.group, level }));

      const readers = new Set(outer.flatMap((grant) => this.membersOf(grant.group)));
      const members = this.membersOf(group).filter((member) => readers.has(member));
      if (members.length === 0) return [];
      const id = `narrowed-${this.narrowed.length + 1}`;
      this.narrowed.push({ id, category, members });
      return [{ group: id, level }];
    });
  }

  private membersOf(group: GroupId): number[] {
    const { memberships, users } = this.forum;
    if (typeof group === 'number') return [...(memberships.get(group)?.keys() ?? [])].filter((id) => id > 0);
    if (group !== 'staff') return this.narrowed.find(({ id }) => id === group)?.members ?? [];
    return [...users.values()].filter(({ id, role }) => id > 0 && role !== 'user').map(({ id }) => id);
  }
}
