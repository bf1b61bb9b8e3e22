// Categories and groups.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Access } from './access';
import { addTo, type Category, type Forum, type Group, type Survey } from './forum';
import { plainText } from './markdown';
import type { Row } from './row';

/** From this `visibility_level` on, ordinary members do not see a group, or who is in it. */
const HIDDEN_LEVEL = 2;

function groupOf(row: Row): Group {
  const isHidden = row.number('visibility_level') >= HIDDEN_LEVEL || row.text('visible') === 'f';
  const joining = row.is('public_admission') ? 'open' : row.is('allow_membership_requests') ? 'request' : 'closed';
  return {
    id: row.number('id'),
    handle: row.text('name'),
    name: row.text('full_name') || row.text('name'),
    description: plainText(row.text('bio_cooked')),
    isAutomatic: row.is('automatic'),
    isHidden,
    // Only a closed group keeps its list of members to itself.
    joining: isHidden || row.number('members_visibility_level') >= HIDDEN_LEVEL ? 'closed' : joining,
  };
}

export const spaceSurvey: Survey = {
  groups: (row, { groups }) => groups.set(row.number('id'), groupOf(row)),
  group_users(row, { memberships }) {
    const members = memberships.get(row.number('group_id')) ?? new Map<number, boolean>();
    memberships.set(row.number('group_id'), members.set(row.number('user_id'), row.is('owner')));
  },
  categories: (row, { categories }) =>
    categories.set(row.number('id'), {
      id: row.number('id'),
      name: row.text('name'),
      slug: row.text('slug'),
      description: plainText(row.text('description')),
      parent: row.number('parent_category_id'),
      position: row.number('position'),
      aboutTopic: row.number('topic_id'),
      isRestricted: row.is('read_restricted') || row.is('secure'),
    }),
  category_groups: (row, { permissions }) =>
    addTo(permissions, row.number('category_id'), {
      group: row.number('group_id'),
      type: row.has('permission_type') ? row.number('permission_type') : 1,
    }),
  // The Private Topics plugin shows members only their own topics in such a category.
  category_custom_fields: (row, { withPrivateTopics }) =>
    row.text('name') === 'private_topics_enabled' &&
    row.text('value').startsWith('t') &&
    withPrivateTopics.add(row.number('category_id')),
};

/** From the top category down to this one. */
export function lineageOf(forum: Forum, category: Category): Category[] {
  const lineage: Category[] = [];
  let next: Category | undefined = category;
  for (; next && !lineage.includes(next); next = forum.categories.get(next.parent)) lineage.unshift(next);
  return lineage;
}

function* groupRecords(forum: Forum, granted: Set<string | number>): Generator<ArchiveRecord> {
  for (const { id, name, handle, description, joining, isAutomatic, isHidden } of forum.groups.values()) {
    if (!granted.has(id) && (isAutomatic || isHidden)) {
      if (!isAutomatic) forum.skip('hidden groups that no category names');
      continue;
    }
    if (isHidden && !isAutomatic) {
      yield { type: 'group', id, name: `Group ${id}` };
      yield { type: 'note', text: `The hidden group "${name}" is "Group ${id}", since all members see groups' names.` };
    } else {
      yield { type: 'group', id, name, handle, description, joining };
    }
    if (isAutomatic) yield { type: 'note', text: `The group "${name}" keeps its members, and gains none by itself.` };
    for (const [member, isOwner] of forum.memberships.get(id) ?? []) {
      if (member > 0 && forum.users.has(member)) yield { type: 'membership', group: id, member, is_owner: isOwner };
    }
  }
}

export function* spaceRecords(forum: Forum, access: Access): Generator<ArchiveRecord> {
  const granted = new Set<string | number>();
  for (const category of [...forum.categories.values()].sort((a, b) => a.position - b.position)) {
    const { id, description } = category;
    if (access.spaceOf(id) === 'default') continue;
    const [lineage, grants] = [lineageOf(forum, category), access.grantsOf(category)];
    const name = lineage.map((step) => step.name).join(' / ');
    const slug = lineage.every((step) => /^[\w-]+$/.test(step.slug)) && lineage.map((step) => step.slug).join('-');
    yield { type: 'space', id, name, slug: slug || undefined, description, grants };
    for (const { group } of grants) granted.add(group);
    if (forum.withPrivateTopics.has(id)) {
      yield { type: 'note', text: `"${name}" showed members only their own topics, so only staff can read it now.` };
    }
  }

  yield* groupRecords(forum, granted);
  for (const [index, { id, category, members }] of access.narrowed.entries()) {
    if (!granted.has(id)) continue;
    const name = `Subcategory readers ${index + 1}`;
    yield { type: 'group', id, name };
    yield {
      type: 'note',
      text: `The group "${name}" has those who could read both "${category.name}" and its parent.`,
    };
    for (const member of members) yield { type: 'membership', group: id, member };
  }
}
