// How a profile's lists point at questions, without showing one that the viewer should not come across.
import { type Entry, longId, postId, type QuestionPointer } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import { escapeHtml } from '../../../kernel/html';
import type { Translate } from '../../../kernel/languages';
import type { Site } from '../../1-base/site';
import { loadExcerpts } from '../../1-base/texts';
import { mayList, mayShowOnProfile, presentSpaceOf, type ViewContext } from '../../3-content/access';
import { loadPosts, type Post, type ThreadPost, threadPostOf } from '../../3-content/posts';
import { loadQuestionTags, loadTags, presentTag } from '../../3-content/tags';

/** Who is looking at whose profile. */
export interface ProfileContext extends ViewContext {
  ownerId: number;
}

const hidden = (t: Translate): QuestionPointer => ({
  title: t('profile.hidden'),
  url_title: 'topic',
  tags: [],
  is_hidden: true,
});

interface Pointers {
  posts: Map<number, Post>;
  /** To the thread of a question or an answer. */
  pointerTo: (postId: number) => QuestionPointer;
}

export async function loadPointers(
  site: Site,
  { access, ownerId, t }: ProfileContext,
  postIds: number[],
  deepest: ThreadPost['type'] = 'question',
): Promise<Pointers> {
  const posts = await loadPosts(site.db, postIds, deepest);
  const tags = await loadQuestionTags(
    site.db,
    [...posts.values()].map(({ question }) => question.id),
  );
  const pointerTo = (postId: number): QuestionPointer => {
    const post = loaded(posts, postId);
    if (!mayShowOnProfile(access, post, ownerId)) return hidden(t);
    const { id, title, slug } = post.question;
    const own = loaded(tags, id).map((tag) => presentTag(site, tag));
    return { title, url_title: slug, tags: own, space: presentSpaceOf(access, post.question), is_hidden: false };
  };
  return { posts, pointerTo };
}

/** Something that happened to a question, an answer or a tag. */
interface ProfileEntry {
  postId: number | null;
  tagId?: number | null;
  createdAt: number;
}

/** Loads what these entries are about in a fixed number of queries, and returns how to present each. */
export async function entryPresenter(
  site: Site,
  context: ProfileContext,
  entries: ProfileEntry[],
): Promise<(entry: ProfileEntry) => Entry> {
  const { permalink } = site.settings.current.seo;
  const postIds = entries.flatMap((entry) => entry.postId ?? []);
  const { posts, pointerTo } = await loadPointers(site, context, postIds, 'answer');
  const tags = await loadTags(
    site.db,
    entries.flatMap((entry) => entry.tagId ?? []),
  );
  const excerpts = await loadExcerpts(site.db, [
    ...postIds,
    ...tags.flatMap(({ descriptionId }) => descriptionId ?? []),
  ]);
  const contentOf = (textId?: number | null): string => escapeHtml(excerpts.get(textId ?? 0) ?? '');

  const aboutTag = (id: number): Omit<Entry, 'created_at'> => {
    const tag = tags.find((one) => one.id === id && !one.deleted);
    const {
      title,
      url_title: slug,
      is_hidden,
    } = tag ? { title: tag.name, url_title: tag.slug, is_hidden: false } : hidden(context.t);
    return {
      title,
      url_title: slug,
      is_hidden,
      object_type: 'tag',
      object_id: longId('tag', id),
      question_id: '',
      answer_id: '',
      content: contentOf(tag?.descriptionId),
    };
  };
  const aboutPost = (id: number): Omit<Entry, 'created_at'> => {
    const { type, question, answer } = threadPostOf(loaded(posts, id));
    const { title, url_title: slug, space, is_hidden } = pointerTo(id);
    return {
      title,
      url_title: slug,
      space,
      is_hidden,
      object_type: type,
      object_id: postId(permalink, type, id),
      question_id: postId(permalink, 'question', question.id),
      answer_id: answer ? postId(permalink, 'answer', id) : '',
      content: mayList(context.access, loaded(posts, id)) ? contentOf(id) : '',
    };
  };
  return (entry) => ({
    ...(entry.postId === null ? aboutTag(entry.tagId ?? 0) : aboutPost(entry.postId)),
    created_at: unixSeconds(entry.createdAt),
  });
}
