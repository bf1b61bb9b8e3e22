import { longId, parseId, type PostCard, postId, postPath, profilePath } from '@askloom/sdk/contract';
import { loaded } from '../../../kernel/database';
import { addressOf, type Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { loadAnswers } from '../../3-content/answers';
import { comments } from '../../3-content/comments';
import { isListed, isPublished } from '../../3-content/posts';
import { loadQuestions } from '../../3-content/questions';
import { loadQuestionTags } from '../../3-content/tags';

/** A post is announced or syndicated only while any visitor could come across it in a list. */
export async function loadCards(site: Site, given: (number | string)[]): Promise<PostCard[]> {
  const { db } = site;
  const { permalink } = site.settings.current.seo;
  const ids = given.flatMap((id) => (typeof id === 'number' ? id : (parseId(id)?.id ?? [])));
  const [texts, remarks] = await Promise.all([loadTexts(db, ids), db.byIds(comments, ids)]);
  const postIds = ids.map((id) => remarks.get(id)?.postId ?? id);
  const replies = await loadAnswers(db, postIds);
  const threads = await loadQuestions(
    db,
    postIds.map((id) => replies.get(id)?.questionId ?? id),
  );
  const tags = await loadQuestionTags(db, [...threads.keys()]);
  const people = await loadPeople(
    db,
    [...remarks.values(), ...replies.values(), ...threads.values()].map(({ authorId }) => authorId),
  );

  return ids.flatMap((id): PostCard[] => {
    const comment = remarks.get(id);
    const answer = replies.get(comment?.postId ?? id);
    const question = threads.get(answer?.questionId ?? comment?.postId ?? id);
    if (!question || !isListed(question) || [answer, comment].some((part) => part && !isPublished(part))) return [];
    const post = comment ?? answer ?? question;
    const type = comment ? 'comment' : answer ? 'answer' : 'question';
    const { display_name: name, username, status } = presentUser(site, loaded(people, post.authorId));
    const { html, excerpt, licence } = loaded(texts, id);
    const path = postPath(permalink, {
      question_id: postId(permalink, 'question', question.id),
      answer_id: answer ? postId(permalink, 'answer', answer.id) : '',
      comment_id: comment ? longId('comment', id) : '',
      url_title: question.slug,
    });
    return [
      {
        id: longId(type, id),
        type,
        questionId: longId('question', question.id),
        title: question.title,
        url: addressOf(site, path),
        excerpt,
        html,
        licence,
        tags: loaded(tags, question.id).map((tag) => (tag.main ?? tag).slug),
        author: { name, url: status === 'deleted' ? null : addressOf(site, profilePath(username)) },
        createdAt: post.createdAt,
        updatedAt: ('editedAt' in post && post.editedAt) || post.createdAt,
      },
    ];
  });
}
