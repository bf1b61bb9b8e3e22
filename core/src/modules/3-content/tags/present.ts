import { longId, type TagBrief, type TagInput, type TagListItem } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import type { Site } from '../../1-base/site';
import { shownTextOf, type StoredText } from '../../1-base/texts';
import type { TypedTag } from './choose-tags';
import type { Tag } from './model';

export function presentTag(site: Site, tag: Tag): TagBrief {
  return {
    tag_id: longId('tag', tag.id),
    slug_name: tag.slug,
    display_name: tag.name,
    main_tag_slug_name: tag.main?.slug ?? '',
    recommend: tag.recommended && site.settings.current.write.required_tag,
    reserved: tag.reserved,
  };
}

export function presentTagDetails(
  site: Site,
  tag: Tag,
  description: StoredText | undefined,
  isFollower: boolean,
): TagListItem {
  return {
    ...presentTag(site, tag),
    excerpt: shownTextOf(description?.html.split('\n', 1)[0] ?? ''),
    description: description?.excerpt ?? '',
    original_text: description?.markdown ?? '',
    parsed_text: description?.html ?? '',
    question_count: tag.questionCount,
    follow_count: tag.followCount,
    is_follower: isFollower,
    created_at: unixSeconds(tag.createdAt),
    updated_at: unixSeconds(tag.editedAt ?? tag.createdAt),
  };
}

/** The reverse of presenting: tags as a request gives them. */
export function typedTagsOf(given: TagInput[]): TypedTag[] {
  return given.map(({ slug_name: slug, display_name: name, original_text: markdown }) => ({ slug, name, markdown }));
}
