import { longId, parseId, type PostCard, postPath, profilePath } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import { addressOf, type Site, siteLanguage } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { type Access, mayList } from '../../3-content/access';
import { loadWarnings } from '../../3-content/fields';
import { loadPosts, presentAddress, refAmong } from '../../3-content/posts';
import { loadQuestionTags } from '../../3-content/tags';

/** A post is announced or syndicated only while the plugin could come across it in a list. */
export async function loadCards(site: Site, access: Access, given: (number | string)[]): Promise<PostCard[]> {
  const { db } = site;
  const { permalink } = site.settings.current.seo;
  const keyIn = (wireId: string): number | undefined => refAmong(parseId(wireId), 'question', 'answer', 'comment')?.id;
  const ids = given.flatMap((id) => (typeof id === 'number' ? id : (keyIn(id) ?? [])));
  const [texts, posts] = await Promise.all([loadTexts(db, ids), loadPosts(db, ids)]);
  const listed = ids.flatMap((id) => posts.get(id) ?? []).filter((post) => mayList(access, post));
  const tags = await loadQuestionTags(
    db,
    listed.map(({ question }) => question.id),
  );
  const people = await loadPeople(
    db,
    listed.map(({ row }) => row.authorId),
  );
  const warningsOn = await loadWarnings(site, access, listed, siteLanguage(site));

  return listed.map((post) => {
    const { type, id, row, question } = post;
    const { display_name: name, username, status } = presentUser(site, loaded(people, row.authorId));
    const { html, excerpt, licence } = loaded(texts, id);
    const space = loaded(access.spaces.all, question.spaceId);
    return {
      id: longId(type, id),
      type,
      questionId: longId('question', question.id),
      isArticle: question.isArticle,
      title: question.title,
      url: addressOf(site, postPath(permalink, presentAddress(site, post))),
      excerpt,
      html,
      warnings: warningsOn(post) ?? [],
      licence,
      tags: loaded(tags, question.id).map((tag) => (tag.main ?? tag).slug),
      space: { id: space.id, slug: space.slug, name: space.name, isRestricted: space.isRestricted },
      author: { name, url: status === 'deleted' ? null : addressOf(site, profilePath(username)) },
      createdAt: row.createdAt,
      updatedAt: ('editedAt' in row && row.editedAt) || row.createdAt,
    };
  });
}
