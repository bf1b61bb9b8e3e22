import { FORMATS } from '@askloom/sdk/contract';
import { loaded, type RowOf, sql, updateAll } from '../../../kernel/database';
import { OperatorError } from '../../../kernel/errors';
import { texts } from '../../../modules/1-base/texts';
import { nameIn, usernameFor } from '../../../modules/2-members/accounts';
import { type ImportBatch, importedBot, type ImportedEvent, slugFrom } from '../batch';
import { linkPosts } from '../link-posts';
import { imports } from '../model';
import type { Plan, Source } from '../source';
import { addressSteps } from './addresses';
import { markdownOf } from './history';
import { Links, ownHostsOf } from './links';
import { keyLoader, numberDensely, numberSparsely } from './numbering';
import { stageDump } from './stage-dump';
import { dumpHistory, dumpLinks, type DumpPost, dumpPosts, dumpTags, dumpUsers, POST_TYPE } from './tables';
import { packThreads, type ThreadContext } from './threads';
import { toMarkdown } from '../to-markdown';

/** The id of the robot that owns what nobody else does. */
const COMMUNITY = -1;

function packMember(user: RowOf<typeof dumpUsers>, id: number, batch: ImportBatch): void {
  const displayName = nameIn({ displayName: user.displayName }) || `user${user.id}`;
  batch.addMember({
    id,
    username: usernameFor(displayName) ?? `user${Math.abs(user.id)}`,
    displayName,
    role: 'user',
    status: 'normal',
    // Without an address or a password, nobody can log in to it.
    verified: true,
    botOf: user.id === COMMUNITY ? importedBot(id) : null,
    createdAt: user.creationDate,
    lastLoginAt: user.lastAccessDate || null,
    website: FORMATS.link(user.websiteUrl) ? user.websiteUrl : null,
    location: user.location,
    bio: toMarkdown(user.aboutMe),
    openingBalance: Math.max(1, user.reputation),
  });
}

async function packMembers(
  { loadKeys }: ThreadContext,
  rows: RowOf<typeof dumpUsers>[],
  batch: ImportBatch,
): Promise<void> {
  const userKey = await loadKeys(
    'users',
    rows.map(({ id }) => id),
  );
  for (const user of rows) packMember(user, userKey(user.id), batch);
}

/** `origin` is credited with the tags that have no description, and so no author or date. */
async function packTags(
  { staging, links, loadKeys }: ThreadContext,
  rows: RowOf<typeof dumpTags>[],
  origin: DumpPost,
  batch: ImportBatch,
): Promise<void> {
  const ids = rows.flatMap(({ excerptPostId, wikiPostId }) => [excerptPostId, wikiPostId]);
  const descriptions = await staging.db.byIds(dumpPosts, ids);
  const historyOf = await staging.under(dumpHistory, 'postId', ids);
  const userKey = await loadKeys('users', [origin.ownerUserId, ...ids.flatMap(historyOf).map(({ userId }) => userId)]);
  for (const { tagName, excerptPostId, wikiPostId, isRequired, isModeratorOnly } of rows) {
    const parts = [excerptPostId, wikiPostId].flatMap((id) => descriptions.get(id) ?? []);
    const markdowns = await Promise.all(parts.map((part) => markdownOf(part, historyOf(part.id), links)));
    const markdown = [...new Set(markdowns.map((text) => text.trim()))].filter(Boolean).join('\n\n');
    const slug = slugFrom(tagName);
    const createdAt = (parts[0] ?? origin).creationDate;
    const actorId = userKey(parts.flatMap(({ id }) => historyOf(id))[0]?.userId ?? origin.ownerUserId);
    const events: ImportedEvent[] = [{ kind: 'created', actorId, createdAt, version: { title: slug, slug, markdown } }];
    const [recommended, reserved] = [isRequired, isModeratorOnly].map((flag) => /^(true|1)$/i.test(flag));
    batch.addTag({ slug, name: slug, markdown, recommended, reserved, createdAt, events });
  }
}

async function packLinks(
  { staging, loadKeys }: ThreadContext,
  rows: RowOf<typeof dumpLinks>[],
  batch: ImportBatch,
): Promise<void> {
  const sources = await staging.db.byIds(
    dumpPosts,
    rows.map(({ postId }) => postId),
  );
  const postKey = await loadKeys(
    'posts',
    rows.flatMap(({ postId, relatedPostId }) => [postId, relatedPostId, loaded(sources, postId).parentId]),
  );
  for (const { postId, relatedPostId } of rows) {
    const [sourceId, targetId] = [loaded(sources, postId).parentId || postId, relatedPostId].map(postKey) as [
      number,
      number,
    ];
    if (sourceId !== targetId) batch.add('links', { postId: postKey(postId), sourceId, targetId }, 'links');
  }
}

async function creditOriginals(
  { loadKeys }: ThreadContext,
  sourceUrl: string,
  rows: DumpPost[],
  batch: ImportBatch,
): Promise<void> {
  const postKey = await loadKeys(
    'posts',
    rows.map(({ id }) => id),
  );
  const credits = rows.map(({ id, postTypeId }) => ({
    id: postKey(id),
    sourceUrl: `${sourceUrl}/${postTypeId === POST_TYPE.answer ? 'a' : 'q'}/${id}`,
  }));
  batch.after.push((tx) => updateAll(tx, texts, credits));
}

export function stackExchangeSource(dir: string, sourceUrl?: string): Source {
  return async (site, staging, report, progress) => {
    const { lastPost } = await stageDump(dir, staging, report, progress);
    const isQuestion = sql`post_type_id = ${POST_TYPE.question}`;
    const [origin] = await staging.db.select(dumpPosts, sql`WHERE ${isQuestion} ORDER BY id LIMIT 1`);
    if (!origin) throw new OperatorError(`Posts.xml in ${dir} holds no question.`);
    const identity = `Stack Exchange, from question ${origin.id} of ${new Date(origin.creationDate).toISOString()}`;
    const earlier = await site.db.find(imports, { source: identity });
    const hosts = [...(sourceUrl ? [new URL(sourceUrl).host] : []), ...(await ownHostsOf(staging))];
    if (!sourceUrl)
      report.notes.push(
        "The licence asks for a link to each original. To add those, give the original site's address, now or in a repeated import.",
      );

    const plan: Plan = {
      identity,
      keys: await (earlier?.isSparse ? numberSparsely(staging, lastPost) : numberDensely(staging)),
      async steps(bases) {
        const loadKeys = keyLoader(staging, bases);
        const context: ThreadContext = { staging, loadKeys, links: new Links(site, staging, loadKeys, hosts) };
        const steps = [
          await staging.step('members', dumpUsers, sql`true`, (rows, batch) => packMembers(context, rows, batch)),
          await staging.step('tags', dumpTags, sql`true`, (rows, batch) => packTags(context, rows, origin, batch)),
          await staging.step('threads', dumpPosts, isQuestion, (rows, batch) => packThreads(context, rows, batch)),
          linkPosts(site, bases, plan),
          await staging.step('links', dumpLinks, sql`true`, (rows, batch) => packLinks(context, rows, batch)),
          ...(await addressSteps(site, context, identity, hosts)),
        ];
        if (!sourceUrl) return steps;
        const credits = await staging.step(
          'links to the originals',
          dumpPosts,
          sql`post_type_id <= ${POST_TYPE.answer}`,
          (rows, batch) => creditOriginals(context, sourceUrl, rows, batch),
        );
        return [
          ...steps,
          { ...credits, outcome: `Each post links to its original, such as ${sourceUrl}/q/${origin.id}.` },
        ];
      },
    };
    return plan;
  };
}
