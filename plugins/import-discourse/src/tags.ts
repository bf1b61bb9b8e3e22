import type { ArchiveRecord } from '@askloom/sdk/server';
import type { Access } from './access';
import { addTo, type Forum, type Survey } from './forum';

const EVERYONE = 0;

export const tagSurvey: Survey = {
  tags: (row, { tags }) =>
    tags.set(row.number('id'), {
      name: row.text('name'),
      description: row.text('description'),
      target: row.number('target_tag_id'),
    }),
  topic_tags: (row, { tagsByTopic }) => addTo(tagsByTopic, row.number('topic_id'), row.number('tag_id')),
  tag_group_memberships: (row, { tagGroupsByTag }) =>
    addTo(tagGroupsByTag, row.number('tag_id'), row.number('tag_group_id')),
  tag_group_permissions: (row, { publicTagGroups }) =>
    row.number('group_id') === EVERYONE && publicTagGroups.add(row.number('tag_group_id')),
};

/** The tags that everyone could see on an imported topic, and their synonyms. Others may be known only to a few. */
export class Tags {
  /** By id. */
  readonly names = new Map<number, string>();
  private readonly idsByName = new Map<string, number>();
  private readonly spaces = new Map<number, Set<string | number>>();

  constructor(
    private readonly forum: Forum,
    access: Access,
  ) {
    for (const { id, category } of forum.topics.values()) {
      if (!forum.postAt(id, 1)?.kind) continue;
      for (const main of this.mainTagsOf(id)) {
        this.spaces.set(main, (this.spaces.get(main) ?? new Set()).add(access.spaceOf(category)));
      }
    }
    for (const [id, { name, target }] of forum.tags) {
      if (this.isHidden(id) || this.isHidden(target)) forum.skip('tags that only some groups could see');
      else if (!this.spaces.has(target || id)) forum.skip('tags that no imported topic has');
      else this.idsByName.set(name.toLowerCase(), id);
    }
    for (const id of this.idsByName.values()) this.names.set(id, forum.tags.get(id)?.name ?? '');
  }

  private isHidden(id: number): boolean {
    const { rowCounts, tagGroupsByTag, publicTagGroups } = this.forum;
    const groups = rowCounts.has('tag_group_permissions') ? tagGroupsByTag.get(id) : undefined;
    return groups?.some((group) => !publicTagGroups.has(group)) ?? false;
  }

  private mainTagsOf(topic: number): number[] {
    const visible = (this.forum.tagsByTopic.get(topic) ?? []).filter((id) => !this.isHidden(id));
    const mains = new Set(visible.map((id) => this.forum.tags.get(id)?.target || id));
    return [...mains].filter((id) => !this.isHidden(id));
  }

  of(topic: number): string[] {
    return this.mainTagsOf(topic).flatMap((id) => this.names.get(id) ?? []);
  }

  /** The name of an imported tag, given in any case. */
  find(name: string): string | undefined {
    return this.names.get(this.idsByName.get(name.toLowerCase()) ?? 0);
  }

  *records(): Generator<ArchiveRecord> {
    for (const [id, name] of this.names) {
      const { description, target = 0 } = this.forum.tags.get(id) ?? {};
      const spaces = [...(this.spaces.get(target || id) ?? [])];
      yield { type: 'tag', name, description, format: 'html', synonym_of: this.names.get(target), spaces };
    }
  }
}
