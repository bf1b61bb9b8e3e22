import { type ArchiveRecord, BUILT_IN_GROUPS } from '@askloom/sdk/contract';
import { slugFrom } from '../batch';
import { tagsFor } from './fit';
import { guestOf, type Kind, type Reference } from './tables';
import { targetsIn } from './targets';

/** The id by which an archive means the site's default space. */
export const DEFAULT_SPACE = 'default';

type Found = Pick<Reference, 'name'> & Partial<Reference>;
type Ids = string | number | undefined | (string | number)[];

const EDITABLE = 'question article answer';

function may(field: string, kind: Kind, ids: Ids, types = ''): Found[] {
  const isBuiltIn = (name: string): boolean =>
    (kind === 'group' && Object.hasOwn(BUILT_IN_GROUPS, name)) || (kind === 'space' && name === DEFAULT_SPACE);
  const names = [ids ?? []].flat().map(String);
  return names.filter((name) => !isBuiltIn(name)).map((name) => ({ field, kind, name, types }));
}

const needs = (...given: Parameters<typeof may>): Found[] =>
  may(...given).map((found) => Object.assign(found, { isNeeded: 1 }));

const authorOf = (record: { author?: string | number; author_name?: string }): Found => ({
  field: 'author',
  kind: 'member',
  name: String(record.author ?? guestOf(record)),
  guest: guestOf(record),
});

/** Every other record that one names. */
export function referencesOf(record: ArchiveRecord): Found[] {
  switch (record.type) {
    case 'member':
      return may('avatar', 'file', record.avatar);
    case 'membership':
      return [
        { field: 'group', kind: 'group', name: String(record.group), isNeeded: 1 },
        ...needs('member', 'member', record.member),
      ];
    case 'space':
      return may(
        'grants',
        'group',
        record.grants.map(({ group }) => group),
      );
    case 'tag':
      return [
        ...may('author', 'member', record.author),
        ...may('spaces', 'space', record.spaces),
        ...may('synonym_of', 'tag', record.synonym_of && slugFrom(record.synonym_of)),
      ];
    case 'question':
    case 'article':
      return [
        authorOf(record),
        ...needs('space', 'space', record.space),
        ...may('tags', 'tag', tagsFor(record.tags)),
        ...may('editor', 'member', record.editor),
        ...may('duplicate_of', 'post', record.duplicate_of),
        ...(record.type === 'question'
          ? may('accepted_answer', 'post', record.accepted_answer, 'answer')
          : [...may('editors', 'member', record.editors), ...may('editor_groups', 'group', record.editor_groups)]),
      ];
    case 'answer':
      return [
        authorOf(record),
        ...needs('question', 'post', record.question, 'question'),
        ...may('editor', 'member', record.editor),
      ];
    case 'comment':
      return [
        authorOf(record),
        ...needs('post', 'post', record.post, EDITABLE),
        ...may('reply_to', 'post', record.reply_to, 'comment'),
        ...may('reply_to_member', 'member', record.reply_to_member),
      ];
    case 'revision':
      return [
        authorOf(record),
        ...needs('post', 'post', record.post, EDITABLE),
        ...may('tags', 'tag', record.tags && tagsFor(record.tags)),
      ];
    case 'file':
      return may('author', 'member', record.author);
    case 'vote':
    case 'bookmark':
    case 'follow':
    case 'address':
      return targetsIn(record).flatMap(({ kind, name }) => needs(kind, kind, name));
    default:
      return [];
  }
}
