// A queue shows one item at a time, so these load what they need as they go.
import {
  type CallName,
  type FlagDetails,
  longId,
  POST_STATUS,
  type PostUnderReview,
  type Reply,
  type UserUnderReview,
} from '@askloom/sdk/contract';
import { REVIEWER_FAILED, translateFor } from '../../../host';
import { unixSeconds } from '../../../kernel/clock';
import { loaded } from '../../../kernel/database';
import type { ReviewItem } from '../../1-base/review-items';
import type { Site } from '../../1-base/site';
import { loadTexts } from '../../1-base/texts';
import { loadPeople, loadPersonWithBio, type PersonWithBio, presentUser } from '../../2-members/accounts';
import { type Access, presentSpaceOf, type ViewContext } from '../../3-content/access';
import { presentAddress, presentReason, readableNote } from '../../3-content/posts';
import { loadQuestionTags, presentTag } from '../../3-content/tags';
import { presentProfileWithCounts } from '../../5-reading/profiles';
import { otherFlagsLike, postIn } from './queues';

async function presentPost(site: Site, access: Access, item: ReviewItem): Promise<PostUnderReview> {
  const { db } = site;
  const post = await postIn(db, item);
  const { question, answer, comment } = post;
  const { markdown, html } = loaded(await loadTexts(db, [post.id]), post.id);
  const author = loaded(await loadPeople(db, [item.userId]), item.userId);
  return {
    ...presentAddress(site, post),
    original_text: markdown,
    parsed_text: html,
    version: comment ? 0 : (answer ?? question).version,
    tags: loaded(await loadQuestionTags(db, [question.id]), question.id).map((tag) => presentTag(site, tag)),
    space: presentSpaceOf(access, question),
    is_article: (post.type === 'question' && question.isArticle) || undefined,
    object_status: POST_STATUS[post.row.status],
    object_show_status: post.type !== 'question' ? 0 : question.unlisted ? 2 : 1,
    author_user_info: presentUser(site, author),
    author_is_staff: author.role !== 'user',
    created_at: unixSeconds(post.row.createdAt),
    submit_at: unixSeconds(item.createdAt),
    answer_count: question.answerCount,
    answer_accepted:
      question.acceptedAnswerId !== null && question.acceptedAnswerId === (answer?.id ?? question.acceptedAnswerId),
  };
}

async function presentFlag(site: Site, item: ReviewItem, { access, t }: ViewContext): Promise<FlagDetails> {
  const others = await otherFlagsLike(site.db, item);
  for (const flag of [item, ...others.rows]) flag.note = await readableNote(site, access, flag.motive, flag.note);
  const people = await loadPeople(
    site.db,
    [item, ...others.rows].map(({ flaggerId }) => flaggerId),
  );
  const said = ({ flaggerId, note }: ReviewItem): Pick<FlagDetails, 'submitter_user' | 'reason_content'> => ({
    submitter_user: presentUser(site, loaded(people, flaggerId ?? 0)),
    reason_content: note,
  });
  return {
    flag_id: longId('report', item.id),
    ...said(item),
    reason: presentReason(item.motive ?? 0, t),
    other_flags: {
      count: others.count,
      list: others.rows.map((other) => ({ ...said(other), submit_at: unixSeconds(other.createdAt) })),
    },
  };
}

async function presentMember(
  site: Site,
  item: ReviewItem,
  person: PersonWithBio,
  context: ViewContext,
): Promise<UserUnderReview> {
  return {
    user_info: await presentProfileWithCounts(site, context, person),
    is_staff: person.role !== 'user',
    submit_at: unixSeconds(item.createdAt),
  };
}

export type QueueContext = ViewContext & { language: string };

type Presenter<Name extends CallName> = (
  site: Site,
  item: ReviewItem,
  context: QueueContext,
) => Promise<Reply<Name> extends { list: (infer Entry)[] } ? Entry : never>;

export const presentFlaggedPost: Presenter<'GET report/unreviewed/post'> = async (site, item, context) => ({
  ...(await presentPost(site, context.access, item)),
  ...(await presentFlag(site, item, context)),
});

export const presentQueuedPost: Presenter<'GET review/pending/post/page'> = async (
  site,
  item,
  { access, t, language },
) => {
  const plugin = site.plugins.stateOf(item.plugin ?? '')?.plugin;
  const say = (text: string): string => (plugin ? translateFor(plugin, language, text) : text);
  return {
    ...(await presentPost(site, access, item)),
    review_id: item.id,
    submitter_display_name: plugin ? say(plugin.manifest.name) : (item.plugin ?? ''),
    reason: [item.note === REVIEWER_FAILED ? t(item.note) : say(item.note), item.evidence].filter(Boolean).join(': '),
  };
};

export const presentFlaggedUser: Presenter<'GET report/unreviewed/user'> = async (site, item, context) => ({
  ...(await presentMember(site, item, await loadPersonWithBio(site.db, item.userId), context)),
  ...(await presentFlag(site, item, context)),
});

export const presentQueuedUser: Presenter<'GET review/pending/user/page'> = async (site, item, context) => {
  const person = await loadPersonWithBio(site.db, item.userId);
  const address = { e_mail: person.email ?? '', mail_verified: person.verified };
  const { plugin } = site.plugins.stateOf(item.plugin ?? '') ?? {};
  const holder = plugin ? translateFor(plugin, context.language, plugin.manifest.name) : item.plugin;
  const heldFor = holder ? `${holder}: ${item.note}` : undefined;
  return { ...(await presentMember(site, item, person, context)), ...address, review_id: item.id, held_for: heldFor };
};
