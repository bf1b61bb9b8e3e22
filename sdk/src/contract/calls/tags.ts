import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { MemberAction } from '../shapes/posts';
import { ObjectId, OneOf, PageOf, Paging, TextUpTo } from '../shapes/primitives';
import { TagBrief, TagListItem } from '../shapes/tags';

const TagOrder = OneOf(['popular', 'name', 'newest']);
export type TagOrder = Static<typeof TagOrder>;

const Filter = Type.Optional(TextUpTo(150));

export const tagCalls = defineCalls({
  'GET tags/page': {
    summary: 'A page of tags; 404 past the end',
    access: 'optional',
    input: Type.Object({ ...Paging, slug_name: Filter, display_name: Filter, query_cond: Type.Optional(TagOrder) }),
    reply: PageOf(TagListItem),
  },
  'GET tag': {
    summary: 'One tag, by id or by slug',
    access: 'optional',
    input: Type.Object({ id: Type.Optional(ObjectId), name: Filter }),
    reply: Type.Object({
      ...TagListItem.properties,
      status: OneOf(['available', 'deleted']),
      main_tag_slug_name: Type.String(),
      member_actions: Type.Array(MemberAction),
    }),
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
