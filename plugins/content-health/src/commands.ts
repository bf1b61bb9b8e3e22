// The site has checked that the member is offered each of these, by the manifest.
import type { CommandResult, RefusalReply } from '@askloom/sdk/contract';
import { type CommandRequest, type PluginText, type PostFacts, refuse } from '@askloom/sdk/server';
import { ableAmong, keepersOf, others } from './people';
import { changeUpkeep } from './store';
import { type HealthHost, presentOwnerId, type Upkeep } from './upkeep';

/** Further readers add nothing that the queue could use. */
const MOST_REPORTS = 20;

type Command<Input, More extends unknown[] = []> = (
  request: CommandRequest<Input>,
  host: HealthHost,
  ...more: More
) => Promise<CommandResult | RefusalReply>;

function onPost<Input>(run: Command<Input, [PostFacts]>): Command<Input> {
  return async (request, host) => {
    const [post] = await host.content.getFacts([request.subject.id]);
    return post ? run(request, host, post) : refuse('gone');
  };
}

const reportersOf = ({ reports }: Upkeep): number[] => reports.map(({ userId }) => userId);

const by = (key: string, { displayName }: { displayName: string }, text = ''): PluginText => ({
  key,
  values: { name: displayName, text },
});

export const verify = onPost(async ({ user, seenVersion }, host, post) => {
  if (seenVersion !== undefined && seenVersion !== post.version) return refuse('verify.edited');
  await changeUpkeep(host, post, (upkeep) => {
    const verified = { verifiedAt: host.now(), verifierId: user.id, trustedVersion: post.version };
    const owner = presentOwnerId(upkeep) ? {} : { ownerId: user.id, ownerName: user.displayName, hasOwnerLeft: false };
    const to = others(user.id, presentOwnerId(upkeep), ...reportersOf(upkeep));
    return {
      changes: { ...verified, ...owner, lapse: null, reports: [], obsolete: null },
      notices: [{ to, message: by('notice.verified', user) }],
    };
  });
  return { message: { key: 'verify.done', values: { count: host.settings.days } } };
});

export const outdated = onPost<{ note: string }>(async ({ user, input }, host, post) => {
  const note = input.note.trim();
  await changeUpkeep(host, post, async (upkeep) => {
    const earlier = upkeep.reports.find(({ userId }) => userId === user.id);
    const rest = upkeep.reports.filter((report) => report !== earlier);
    if (upkeep.obsolete !== null || rest.length >= MOST_REPORTS || (earlier && !note)) return null;
    // Saying it again changes the note, and tells nobody.
    const changes = { reports: [...rest, { userId: user.id, note }] };
    if (earlier) return { changes };

    const author = presentOwnerId(upkeep) ? 0 : post.authorId;
    const to = others(user.id, author, ...(await keepersOf(host, post, upkeep))).slice(0, 500);
    return {
      changes,
      notices: [{ to, message: by(note ? 'notice.outdated_with_note' : 'notice.outdated', user, note) }],
    };
  });
  return { message: 'outdated.done' };
});

export const reassign = onPost<{ owner_id: number }>(async ({ user, input: { owner_id: ownerId } }, host, post) => {
  const [owner] = ownerId ? await ableAmong(host, [ownerId], post.spaceId) : [];
  if (ownerId && !owner) return refuse('reassign.unable', 'owner_id');
  await changeUpkeep(host, post, (upkeep) => {
    const to = presentOwnerId(upkeep) === ownerId ? [] : others(user.id, ownerId);
    return {
      changes: { ownerId, ownerName: owner?.displayName ?? '', hasOwnerLeft: false },
      notices: [{ to, message: by('notice.assigned', user) }],
    };
  });
  return { message: owner ? by('reassign.done', owner) : 'reassign.cleared' };
});

export const obsolete = onPost<{ reason: string }>(async ({ user, input }, host, post) => {
  const reason = input.reason.replace(/\s+/g, ' ').trim();
  if (!reason) return refuse('obsolete.no_reason', 'reason');
  const isMarked = await changeUpkeep(host, post, (upkeep) => {
    const to = others(user.id, post.authorId, presentOwnerId(upkeep), ...reportersOf(upkeep));
    const change = {
      changes: { obsolete: reason, reports: [] },
      notices: [{ to, message: by('notice.obsolete', user, reason) }],
    };
    return upkeep.obsolete === null ? change : null;
  });
  return isMarked ? { message: 'obsolete.done' } : refuse('obsolete.already');
});

/** It is then due, since whoever lifts the warning need not be someone who may verify. */
export const restore = onPost(async (_request, host, post) => {
  await changeUpkeep(host, post, ({ obsolete: reason }) =>
    reason === null ? null : { changes: { obsolete: null, lapse: 'restored' } },
  );
  return { message: 'restore.done' };
});
