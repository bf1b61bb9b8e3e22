import { postId, type SearchHit } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Site } from '../../1-base/site';
import { loadTexts, plainTextOf } from '../../1-base/texts';
import { loadPeople, presentUser } from '../../2-members/accounts';
import { loadAnswers } from '../../3-content/answers';
import { loadQuestions } from '../../3-content/questions';
import { loadQuestionTags, presentTag } from '../../3-content/tags';
import { excerptAround } from './excerpt';

export async function loadHits(site: Site, ids: number[], terms: string[]): Promise<SearchHit[]> {
  const { db } = site;
  const { permalink } = site.settings.current.seo;
  const [posts, answers] = await Promise.all([loadTexts(db, ids), loadAnswers(db, ids)]);
  const questionIds = ids.map((id) => answers.get(id)?.questionId ?? id);
  const [questions, tags] = await Promise.all([loadQuestions(db, questionIds), loadQuestionTags(db, questionIds)]);
  const people = await loadPeople(
    db,
    [...answers.values(), ...questions.values()].map(({ authorId }) => authorId),
  );

  return ids.map((id) => {
    const answer = answers.get(id);
    const question = loaded(questions, answer?.questionId ?? id);
    const { authorId, createdAt, score } = answer ?? question;
    const type = answer ? 'answer' : 'question';
    return {
      object_type: type,
      object: {
        id: postId(permalink, type, id),
        question_id: postId(permalink, 'question', question.id),
        title: question.title,
        url_title: question.slug,
        excerpt: excerptAround(plainTextOf(loaded(posts, id).html), terms),
        created_at: unixSeconds(createdAt),
        vote_count: score,
        answer_count: question.answerCount,
        accepted: answer ? question.acceptedAnswerId === id : question.acceptedAnswerId !== null,
        status: !answer && question.status === 'closed' ? 'closed' : 'available',
        user_info: presentUser(site, loaded(people, authorId)),
        tags: loaded(tags, question.id).map((tag) => presentTag(site, tag)),
      },
    };
  });
}
