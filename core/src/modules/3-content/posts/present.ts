import { longId, type PostAddress, postId } from '@askloom/sdk/contract';
import type { Site } from '../../1-base/site';
import type { Post } from './model';

export function presentAddress(site: Site, { type, question, answer, comment }: Post): PostAddress {
  const { permalink } = site.settings.current.seo;
  const ids = {
    question_id: postId(permalink, 'question', question.id),
    answer_id: answer ? postId(permalink, 'answer', answer.id) : '',
    comment_id: comment ? longId('comment', comment.id) : '',
  };
  return { ...ids, object_type: type, object_id: ids[`${type}_id`], title: question.title, url_title: question.slug };
}
