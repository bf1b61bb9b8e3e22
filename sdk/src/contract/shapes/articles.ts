import { Type, type Static } from '@sinclair/typebox';
import { GroupBrief } from './groups';
import { UserBrief } from './users';

const Heading = Type.Object({
  anchor: Type.String({ description: 'The id of its element in `html`' }),
  text: Type.String({ description: 'Plain text' }),
  is_nested: Type.Boolean({ description: 'It is of the second level that the article uses' }),
});
export type Heading = Static<typeof Heading>;

/** What an article has beyond a question. */
export const ArticleDetail = Type.Object({
  contents: Type.Array(Heading, { description: 'Its headings of the two highest levels' }),
  editors: Type.Array(UserBrief, { description: 'The members who are named as editors, and can edit' }),
  lapsed_editors: Type.Array(UserBrief, {
    description: 'Those who are named but cannot edit now. Empty unless the caller may choose the editors',
  }),
  editor_groups: Type.Array(GroupBrief),
  can_choose_editors: Type.Boolean(),
});
export type ArticleDetail = Static<typeof ArticleDetail>;
