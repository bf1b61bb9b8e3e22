// What the command says, in either service.
import { setTimeout as delay } from 'node:timers/promises';
import { askPath, DEFAULT_SPACE_ID, LIMITS } from '@askloom/sdk/contract';
import type { RouteRequest, SiteFacts, Translate } from '@askloom/sdk/server';
import { type Results, search } from './search';
import type { ChatHost, Line, Paragraph, Workspace } from './types';

/** Slack waits 3 s, which must also cover the way there and back. */
const PATIENCE_MS = 2000;
const LONGEST_EXCERPT = 160;
/** The most that Slack takes for a link. */
const LONGEST_URL = 3000;

export type Command = RouteRequest<{ command: string; text: string }>;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** By UTF-16 units, and not through a character. */
const cut = (text: string, most: number): string => text.slice(0, most).replace(/[\uD800-\uDBFF]$/, '');

const shortened = (text: string, most: number): string => (text.length > most ? `${cut(text, most - 1)}…` : text);

const plain = (text: string): Line => [{ text: oneLine(text) }];

function stateOf({ hit, card }: Results['found'][number], t: Translate): string {
  if (card.isArticle) return t('reply.article');
  if (card.type === 'answer') return t(hit.accepted ? 'reply.accepted' : 'reply.answer');
  return hit.accepted ? t('reply.solved') : t('reply.answers', { count: hit.answer_count });
}

function describe(found: Results['found'][number], t: Translate): Paragraph {
  const { title, url, space, warnings } = found.card;
  const place = space.isRestricted ? t('reply.restricted', { space: space.name }) : space.name;
  const facts = [stateOf(found, t), ...(space.id === DEFAULT_SPACE_ID ? [] : [place])];
  const excerpt = shortened(oneLine(found.hit.excerpt), LONGEST_EXCERPT);
  return [
    [{ text: oneLine(title), url, isBold: true }, { text: ` · ${oneLine(facts.join(' · '))}` }],
    ...warnings.map((warning) => plain(`⚠ ${shortened(warning, LONGEST_EXCERPT)}`)),
    ...(excerpt ? [plain(excerpt)] : []),
  ];
}

/** `[tags]` become the question's tags. What is too long for a title goes into its text as well, if a link can hold it. */
function askUrl(site: SiteFacts, typed: string, space?: string): string {
  const tag = /(?<=^| )\[([^[\] ]+)\](?= |$)/g;
  const tags = [...typed.matchAll(tag)].map(([, slug = '']) => slug).slice(0, 5);
  const text = oneLine(typed.replace(tag, ''));
  const title = cut(text, LIMITS.title.max);
  const urls = [{ title, tags, body: text === title ? undefined : text }, { title }].map(
    (prefill) => site.url + askPath({ ...prefill, space }),
  );
  return urls.find((url) => url.length <= LONGEST_URL) ?? site.url + askPath({ space });
}

/** Gives nothing if the search fails, or is not done in time. */
function searchInTime(
  host: ChatHost,
  workspace: Workspace,
  query: string,
  receivedAt: number,
): Promise<Results | undefined> {
  const leftMs = receivedAt + PATIENCE_MS - Date.now();
  if (leftMs <= 0) return Promise.resolve(undefined);
  const searching = search(host, workspace, query).catch(
    (error: unknown) => void host.log.warn((error as Error).message),
  );
  return Promise.race([searching, delay(leftMs, undefined, { ref: false })]);
}

function outcomeOf(results?: Results): string {
  if (!results) return 'reply.late';
  if (results.found.length === 0) return 'reply.nothing';
  return results.hasAllWords ? 'reply.found' : 'reply.close';
}

export async function answer(
  host: ChatHost,
  workspace: Workspace,
  request: Command,
  text: string,
): Promise<Paragraph[]> {
  const [site, t] = await Promise.all([host.site(), host.translator()]);
  const typed = oneLine(text);
  if (/^(help|\?|帮助)?$/i.test(typed)) {
    const usage = t('help.usage', { command: cut(request.input.command, 50) || '/ask', site: site.name });
    return [[plain(usage), plain(t('help.operators'))], [[{ text: t('help.ask'), url: site.url + askPath() }]]];
  }

  const query = cut(typed, LIMITS.searchQuery.max);
  const results = await searchInTime(host, workspace, query, request.receivedAt);
  const links: Line = [
    {
      text: t('reply.search'),
      url: `${site.url}/search?${new URLSearchParams({ q: query }).toString().replaceAll('*', '%2A')}`,
    },
    { text: ' · ' },
    { text: t('reply.ask'), url: askUrl(site, typed, results?.space) },
  ];
  return [
    [plain(t(outcomeOf(results), { query, site: site.name }))],
    ...(results?.found ?? []).map((found) => describe(found, t)),
    [links],
  ];
}
