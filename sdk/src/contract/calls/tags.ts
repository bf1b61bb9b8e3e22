import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import { MemberAction } from '../shapes/actions';
import { SetsFields } from '../shapes/fields';
import { ObjectId, OneOf, PageOf, Paging, SpaceSlug, Text, TextUpTo } from '../shapes/primitives';
import { Editing, EditResult } from '../shapes/revisions';
import { TagBrief, TagDetail, TagInput, TagListItem } from '../shapes/tags';

const TagOrder = OneOf(['popular', 'name', 'newest']);
export type TagOrder = Static<typeof TagOrder>;

const Filter = Type.Optional(TextUpTo(150));

const OneTag = Type.Object({ tag_id: ObjectId });

export const tagCalls = defineCalls({
  'GET tags/page': {
    summary: 'A page of tags; 404 past the end',
    access: 'optional',
    cacheable: true,
    input: Type.Object({
      ...Paging,
      slug_name: Filter,
      display_name: Filter,
      query_cond: Type.Optional(TagOrder),
      space: Type.Optional(SpaceSlug),
    }),
    reply: PageOf(TagListItem),
  },
  'GET tag': {
    summary:
      'One tag, by id or by slug; a synonym gives its main tag and a former slug its tag, with main_tag_slug_name set',
    access: 'optional',
    cacheable: true,
    input: Type.Object({ id: Type.Optional(ObjectId), name: Filter }),
    reply: TagDetail,
  },
  'GET tags': {
    summary: 'The tags with these slugs',
    access: 'optional',
    input: Type.Object({ tags: Type.Optional(Type.String({ maxLength: 2000, description: 'Separated by commas' })) }),
    reply: Type.Array(TagBrief),
  },
  'POST tag': {
    summary: 'Create a tag, or revive a deleted one with the same slug',
    access: 'staff',
    input: Type.Object({
      slug_name: Text(LIMITS.tagName, 'not-blank'),
      display_name: Text(LIMITS.tagName, 'not-blank'),
      original_text: Text(LIMITS.questionBody, 'not-blank'),
      ...SetsFields,
    }),
    reply: Type.Object({ slug_name: Type.String() }),
  },
  'PUT tag': {
    summary: 'Edit a tag, or suggest that edit; what is left out stays',
    access: 'activated',
    input: Type.Object({ ...TagInput.properties, ...Editing, tag_id: ObjectId }),
    reply: EditResult,
  },
  'DELETE tag': { summary: 'Delete a tag that has no questions and no synonyms', access: 'staff', input: OneTag },
  'POST tag/recover': { summary: 'Bring a deleted tag back', access: 'staff', input: OneTag },
  'GET tag/synonyms': {
    summary: 'The synonyms of a tag',
    access: 'optional',
    cacheable: true,
    input: OneTag,
    reply: Type.Object({ synonyms: Type.Array(TagBrief), member_actions: Type.Array(MemberAction) }),
  },
  'PUT tag/synonym': {
    summary: 'Replace the synonyms of a tag, creating those that do not exist',
    access: 'activated',
    input: Type.Object({ tag_id: ObjectId, synonym_tag_list: Type.Array(TagInput, { maxItems: LIMITS.synonyms.max }) }),
  },
  'POST tag/merge': {
    summary: "Move a tag's questions, followers and synonyms to another, and leave it as a synonym",
    access: 'staff',
    input: Type.Object({ source_tag_id: ObjectId, target_tag_id: ObjectId }),
  },
  'PUT follow/tags': {
    summary: 'Replace the tags that the caller follows',
    access: 'activated',
    input: Type.Object({ slug_name_list: Type.Optional(Type.Array(TextUpTo(150), { maxItems: 1000 })) }),
  },
  'GET question/tags': {
    summary: 'Tags that start with the typed text; without text, the recommended ones',
    access: 'activated',
    input: Type.Object({ tag: Filter }),
    reply: Type.Array(TagBrief),
  },
  'GET tags/following': {
    summary: 'The tags that the caller follows',
    access: 'optional',
    reply: Type.Array(TagBrief),
  },
});
