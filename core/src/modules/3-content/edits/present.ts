import { longId, postId, type Revision as RevisionView, type RevisionSnapshot } from '@askloom/sdk/contract';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { Caller } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { loadPeople, presentUser } from '../../2-members/accounts';
import type { Access } from '../access';
import { ownerOf, presentValues, valuesIn } from '../fields';
import {
  joinMentions,
  mentionsOfSubject,
  renderOnce,
  type Revision,
  type Snapshot,
  tagIdsOf,
  withOwnTargets,
} from '../posts';
import { loadTags, presentTag, type Tag } from '../tags';
import type { Subject } from './subjects';

const STATUS_CODES = { applied: 0, waiting: 1, approved: 2, rejected: 3 } as const;

/** Of Markdown and HTML in one list. A hundred ordinary texts of the greatest length fit. */
const MOST_BYTES = 20 * 2 ** 20;

/** How replies name a subject, and what a link to it needs. */
export function presentSubject(
  site: Site,
  subject: Subject,
): Record<'object_id' | 'question_id' | 'answer_id' | 'title' | 'url_title', string> {
  if (subject.type === 'tag') {
    const { slug } = subject.row;
    return { object_id: longId('tag', subject.id), question_id: '', answer_id: '', title: slug, url_title: slug };
  }
  const { permalink } = site.settings.current.seo;
  const id = postId(permalink, subject.type, subject.id);
  return {
    object_id: id,
    question_id: postId(permalink, 'question', subject.question.id),
    answer_id: subject.type === 'answer' ? id : '',
    title: subject.question.title,
    url_title: subject.question.slug,
  };
}

/** `tags` holds at least those of the snapshot. */
export function presentSnapshot(site: Site, snapshot: Snapshot, tags: Tag[]): RevisionSnapshot {
  const ids = tagIdsOf(snapshot);
  return {
    title: snapshot.title,
    original_text: snapshot.markdown,
    tags: tags.filter(({ id }) => ids.includes(id)).map((tag) => presentTag(site, tag)),
    slug_name: snapshot.slug,
    main_tag_slug_name: '',
  };
}

/** The values that a subject had, for `presentSnapshot`'s reply. Each later snapshot overrides those before it. */
export function presentFieldsIn(
  site: Site,
  access: Access,
  subject: Subject,
  ...snapshots: Snapshot[]
): Pick<RevisionSnapshot, 'fields'> {
  const values = valuesIn(site, subject.type, ...snapshots.map(({ fields }) => fields));
  return { fields: presentValues(access, ownerOf(subject), values) };
}

/** The list ends early, after the revision with which its texts pass `MOST_BYTES`. */
export async function presentRevisions(
  site: Site,
  caller: Caller,
  subject: Subject,
  rows: Revision[],
): Promise<RevisionView[]> {
  const { object_id: objectId, question_id: questionId, title, url_title: slug } = presentSubject(site, subject);
  const tags = await loadTags(site.db, rows.flatMap(tagIdsOf));
  const people = await loadPeople(
    site.db,
    rows.map(({ authorId }) => authorId),
  );

  const present = await mentionsOfSubject(site.db, subject);

  const views: RevisionView[] = [];
  let bytes = 0;
  for (const row of rows) {
    if (bytes > MOST_BYTES) break;
    const { markdown } = row;
    const rendered = await renderOnce(site, caller, markdown, joinMentions(row.mentions, present));
    const html = withOwnTargets(rendered, `r${row.id}`);
    bytes += Buffer.byteLength(markdown) + Buffer.byteLength(html);
    const contents = {
      question: { title: row.title, content: markdown, html, tags: presentSnapshot(site, row, tags).tags },
      answer: { question_id: questionId, content: markdown, html },
      tag: {
        tag_id: objectId,
        slug_name: row.slug,
        display_name: row.title,
        original_text: markdown,
        parsed_text: html,
      },
    };
    views.push({
      id: String(row.id),
      use_id: String(row.authorId),
      object_id: objectId,
      title: row.title || title,
      url_title: slug,
      content: contents[subject.type],
      status: STATUS_CODES[row.status],
      create_at: unixSeconds(row.createdAt),
      user_info: presentUser(site, loaded(people, row.authorId)),
      reason: row.summary,
    });
  }
  return views;
}
