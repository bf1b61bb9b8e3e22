import type { Envelope, Reason } from '@askloom/sdk/contract';
import { ensureIsContentCall, type Instance, NO_CALLER, readsRestricted } from '../../../host';
import { loaded } from '../../../kernel/database';
import { actorOf, type Api, type Member, retryAfterOf } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { botDetailsOf, ensureBotId, findBotId, loadPeople } from '../../2-members/accounts';
import { loadDirectory } from '../../3-content/access';

/** The refusals that a moderator of the space might not have met. */
const FOR_MODERATORS: string[] = [
  'base.forbidden_error',
  'error.rank.no_enough_rank_to_operate',
  'error.rank.fail_to_meet_the_condition',
  'error.revision.no_permission',
  'error.question.cannot_deleted',
  'error.answer.cannot_deleted',
  'error.comment.cannot_edit_after_deadline',
  'error.tag.reserved',
] satisfies Reason[];

const DROPPED: Envelope = { code: 200, reason: 'base.success', msg: '', data: null };

/** A trial makes no account, so until there is one it gets a stand-in, with the id 0. */
async function botOf(site: Site, { plugin, onTrial }: Instance): Promise<Member> {
  const { db } = site;
  const id =
    (await findBotId(db, plugin.slug)) ?? (onTrial ? 0 : await db.write((tx) => ensureBotId(site, tx, plugin)));
  const account =
    id === 0
      ? { ...botDetailsOf(site, plugin), reputation: 1, createdAt: site.clock(), status: 'normal' }
      : loaded(await loadPeople(db, [id]), id);
  const moderates = plugin.manifest.permissions?.includes('moderate') ?? false;
  return {
    ...actorOf({ ...account, id, role: 'user' }),
    verified: true,
    awaitingApproval: false,
    suspended: account.status === 'suspended',
    loggedInAt: 0,
    bot: { moderates, readsRestricted: readsRestricted(plugin) },
  };
}

/** A refusal is worded for members. This is what a plugin's author needs to know instead. */
async function explain({ db }: Site, { bot }: Member, envelope: Envelope): Promise<string> {
  const { reason, msg } = envelope;
  if (reason === 'error.user.suspended') return "The plugin's bot has been suspended";
  if (reason === 'base.too_many_requests')
    return `The bot has passed the site's rate limit for members. Try again in ${retryAfterOf(envelope)} s`;
  if (FOR_MODERATORS.includes(reason)) {
    return bot?.moderates
      ? `The permission "moderate" covers the posts of a space, and not this. A member would be told: ${msg}`
      : `The bot only takes part. To moderate posts, it needs the permission "moderate" in plugin.json`;
  }
  // It says this of every post that is not found, and so gives none away.
  if (reason.endsWith('.not_found') && !bot?.readsRestricted && (await loadDirectory(db)).isAnyRestricted)
    return `${msg} In a restricted space, the bot needs the permission "restricted" in plugin.json`;
  return msg;
}

export function provideBot(site: Site, api: Api): void {
  const { services } = site.plugins;
  services.provide('bot.account', async (_input, instance) => actorOf(await botOf(site, instance)));

  services.provide('bot.call', async ({ name, input }, instance) => {
    ensureIsContentCall(name);
    if (instance.onTrial && !name.startsWith('GET ')) {
      instance.monitor.say('warn', `bot.call: ${name} was left out, since this is the trial before an upgrade`);
      return DROPPED;
    }
    const bot = await botOf(site, instance);
    const envelope = await api.invoke(name, { ...NO_CALLER, bot }, input);
    if (envelope.code === 200) return envelope;
    if (envelope.code === 429) instance.monitor.passLimit(`bot.call: ${name} passed the site's rate limit for members`);
    return { ...envelope, msg: await explain(site, bot, envelope) };
  });
}
