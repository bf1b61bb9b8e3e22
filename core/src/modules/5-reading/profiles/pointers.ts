// How a profile's lists point at questions, without showing one that the viewer should not come across.
import { type Entry, longId, postId, type QuestionPointer } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Viewer } from '../../../kernel/http';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadAnswers } from '../../3-content/answers';
import { mayOpen, mayPointAt } from '../../3-content/posts';
import { loadQuestions, type Question } from '../../3-content/questions';
import { loadQuestionTags, loadTags, presentTag } from '../../3-content/tags';

/** Who is looking at whose profile. */
export interface Visit {
  viewer: Viewer;
  ownerId: number;
  t: Translate;
}

const hidden = (t: Translate): QuestionPointer => ({
  title: t('profile.hidden'),
  url_title: 'topic',
  tags: [],
  is_hidden: true,
});

export interface Pointers {
  questions: Map<number, Question>;
  pointerTo: (questionId: number) => QuestionPointer;
}

export async function loadPointers(
  site: Site,
  { viewer, ownerId, t }: Visit,
  questionIds: number[],
): Promise<Pointers> {
  const [questions, tags] = await Promise.all([
    loadQuestions(site.db, questionIds),
    loadQuestionTags(site.db, questionIds),
  ]);
  const pointerTo = (id: number): QuestionPointer => {
    const question = loaded(questions, id);
    if (!mayPointAt(viewer, question, ownerId)) return hidden(t);
    const { title, slug } = question;
    return { title, url_title: slug, tags: loaded(tags, id).map((tag) => presentTag(site, tag)), is_hidden: false };
  };
  return { questions, pointerTo };
}

/** Something that happened to a question, an answer or a tag. */
interface Deed {
  postId: number | null;
  tagId?: number | null;
  createdAt: number;
}

/** Loads what these deeds are about in a fixed number of queries, and returns how to present each. */
export async function entryViewer(site: Site, visit: Visit, deeds: Deed[]): Promise<(deed: Deed) => Entry> {
  const { permalink } = site.settings.current.seo;
  const postIds = deeds.flatMap((deed) => deed.postId ?? []);
  const answers = await loadAnswers(site.db, postIds);
  const questionIdOf = (id: number): number => answers.get(id)?.questionId ?? id;
  const { pointerTo } = await loadPointers(site, visit, postIds.map(questionIdOf));
  const tags = await loadTags(
    site.db,
    deeds.flatMap((deed) => deed.tagId ?? []),
  );

  const aboutTag = (id: number): Omit<Entry, 'created_at'> => {
    const tag = tags.find((one) => one.id === id && !one.deleted);
    const {
      title,
      url_title: slug,
      is_hidden,
    } = tag ? { title: tag.name, url_title: tag.slug, is_hidden: false } : hidden(visit.t);
    return {
      title,
      url_title: slug,
      is_hidden,
      object_type: 'tag',
      object_id: longId('tag', id),
      question_id: '',
      answer_id: '',
    };
  };
  const aboutPost = (id: number): Omit<Entry, 'created_at'> => {
    const answer = answers.get(id);
    const isGone = answer && (answer.status === 'deleted' || !mayOpen(visit.viewer, answer));
    const { title, url_title: slug, is_hidden } = isGone ? hidden(visit.t) : pointerTo(questionIdOf(id));
    const type = answer ? 'answer' : 'question';
    return {
      title,
      url_title: slug,
      is_hidden,
      object_type: type,
      object_id: postId(permalink, type, id),
      question_id: postId(permalink, 'question', questionIdOf(id)),
      answer_id: answer ? postId(permalink, 'answer', id) : '',
    };
  };
  return (deed) => ({
    ...(deed.postId === null ? aboutTag(deed.tagId ?? 0) : aboutPost(deed.postId)),
    created_at: unixSeconds(deed.createdAt),
  });
}
