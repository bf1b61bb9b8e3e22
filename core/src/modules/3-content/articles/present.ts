import type { ArticleDetail, QuestionDetail } from '@askloom/sdk/contract';
import { isIn, loaded, sql } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { loadGroups, presentGroupBrief } from '../../2-members/groups';
import { can, type ViewContext } from '../access';
import type { QuestionPost } from '../posts';
import { editorsOf } from '../questions';
import { withContents } from './contents';
import { ableToEdit } from './editors';

/** Someone who is suspended or has lost the space stays named, for when they are back or until they are removed. */
async function presentEditors(
  site: Site,
  { access, t }: ViewContext,
  post: QuestionPost,
): Promise<Omit<ArticleDetail, 'contents'>> {
  const { db } = site;
  const { userIds, groupIds } = editorsOf(post.row);
  const [people, groups, able] = await Promise.all([
    loadPeople(db, userIds),
    loadGroups(db),
    userIds.length > 0
      ? db.values(sql`SELECT id FROM users WHERE id ${isIn(userIds)} AND ${ableToEdit(post.row)}`)
      : Array<number>(),
  ]);
  const present = (isAble: boolean): ArticleDetail['editors'] =>
    userIds
      .filter((id) => able.includes(id) === isAble)
      .map((id) => presentUser(site, loaded(people, id)))
      .filter(({ status }) => status !== 'deleted');
  const canChoose = can(access, 'chooseEditors', post);
  return {
    editors: present(true),
    lapsed_editors: canChoose ? present(false) : [],
    editor_groups: groupIds.flatMap((id) => groups.get(id) ?? []).map((group) => presentGroupBrief(group, t)),
    can_choose_editors: canChoose,
  };
}

/** What an article adds to the reply about a question. Its anchors are added only now, since a question may become one. */
export async function presentArticle(
  site: Site,
  context: ViewContext,
  post: QuestionPost,
  stored: string,
): Promise<Pick<QuestionDetail, 'html' | 'article'>> {
  const { html, contents } = withContents(stored, post.id);
  return { html, article: { contents, ...(await presentEditors(site, context, post)) } };
}
