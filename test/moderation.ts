import { eventually } from '@askloom/sdk/testing';
import { archive } from './archives';
import { ask, comment } from './sites';

/** A reviewer that goes by a word in the post: HOLD, DROP, or CRASH. */
export const WORD_REVIEWER = archive('word-reviewer', {
  type: 'reviewer',
  name: 'Word reviewer',
  server: `{ reviewer: { review(post) {
    if (post.markdown.includes('CRASH')) throw new Error('No idea');
    if (post.markdown.includes('ECHO')) return { status: 'need_review', reason: JSON.stringify(post) };
    const status = post.markdown.includes('HOLD') ? 'need_review' : post.markdown.includes('DROP') ? 'delete_directly' : 'approved';
    return { status, reason: 'It has the word' };
  } } }`,
});

export const addMembers = async (site, count) => {
  const members = [];
  while (members.length < count) members.push(await site.addMember());
  return members;
};

export const queueCounts = async (client) =>
  Object.fromEntries(
    (await client.call('GET reviewing/type', { with_users: true })).map((queue) => [queue.name, queue.todo_amount]),
  );

export const heldItem = async (client, post) =>
  (await client.call('GET review/pending/post/page', { object_id: post.id })).list[0];

export const decideOn = async (client, post, status) =>
  client.call('PUT review/pending/post', { review_id: (await heldItem(client, post)).review_id, status });

/** Flags a post as spam, and returns the flag's id. */
export async function flag(site, flagger, post, more = {}) {
  await flagger.call('POST report', { object_id: post.id ?? post.comment_id, report_type: 57, ...more });
  return (await site.admin.call('GET report/unreviewed/post', {})).list[0].flag_id;
}

export const entries = async (member, type = 'inbox', more = {}) =>
  (await member.call('GET notification/page', { type, page_size: 100, ...more })).list;

const witnesses = new WeakMap();

/** Events are delivered in order, so once a fresh one has arrived, all before it have. */
export async function delivered(site) {
  if (!witnesses.has(site)) {
    const member = await site.addMember('moderator');
    await member.call('PUT user/notification/config', { inbox: { key: 'email', enable: false } });
    witnesses.set(site, { member, question: await ask(member) });
  }
  const { member, question } = witnesses.get(site);
  const { comment_id: id } = await comment(site.admin, question);
  await eventually(async () => expect((await entries(member))[0]?.object_info.object_id).toBe(id));
}
