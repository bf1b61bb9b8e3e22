import { setTimeout as delay } from 'node:timers/promises';
import { eventually, type TestSite } from '@askloom/sdk/testing';
import { costOf, type Work } from './load';
import { type BenchSite, COMMON_WORD, fillSite, startBuild, UNCOMMON_WORD } from './site';
import { admitReaders, askOldest, SMALL_SPACE, type SpacedSite, TEAMS } from './spaces-site';

interface SpacesOptions {
  size: number;
  seconds: number;
  only: RegExp;
  /** The `cli.js` for the site with spaces, and for the one without. */
  builds: [spaced: string, plain: string];
}

const API = '/answer/api/v1';
const LIST = '/question/page?page_size=20';
const TARGET = 1.5;
const ROUNDS = 3;
const SETTLE_MS = 10_000;

type Row = [name: string, spaced: Work, plain: Work];

async function rowsOf(spaced: SpacedSite, plain: BenchSite): Promise<Row[]> {
  const both = (name: string, address: string, plainAddress = address, { token } = spaced.member): Row => [
    name,
    { path: () => API + address, token },
    { path: () => API + plainAddress, token: plain.member.token },
  ];
  // Both sites were filled alike, so an id means the same thread on each.
  const { list } = await spaced.member.call('GET question/page', { page_size: 1000, order: 'score' });
  const threads = ({ member: { token } }: BenchSite): Work => ({
    path: (turn) =>
      `${API}${turn % 2 ? '/question/info?id=' : '/answer/page?question_id='}${list[Math.floor(turn / 2) % list.length]?.id}`,
    token,
    calls: 2,
  });
  const common = `/search?q=${COMMON_WORD}`;
  return [
    both('Question list', LIST),
    both('A tag’s questions', `${LIST}&tag=python`),
    both('The small space’s questions', `${LIST}&space=${SMALL_SPACE}`, LIST),
    ['A question and its answers', threads(spaced), threads(plain)],
    both('Search, uncommon word', `/search?q=${UNCOMMON_WORD}`),
    both('Search, a word in every thread', common),
    both('The same search, in the small space', `${common}+space:${SMALL_SPACE}`, common),
    both('The same search, reading 190 spaces', common, common, spaced.wideReader),
    both('Notification poll', '/notification/status'),
  ];
}

async function measure(spaced: SpacedSite, plain: BenchSite, { seconds, only }: SpacesOptions): Promise<void> {
  console.log('CPU for a request, ms'.padEnd(40), 'Spaces'.padStart(7), 'Without'.padStart(7));
  for (const [name, ...works] of await rowsOf(spaced, plain)) {
    if (!only.test(name)) continue;
    const costOn = ({ site, pids }: BenchSite, work: Work, round: number): Promise<number> =>
      costOf({ url: site.url, pids }, work, seconds / ROUNDS, { isWarm: round > 0 });
    let [own, other] = [0, 0];
    // They take turns, so that they meet the same machine.
    for (let round = 0; round < ROUNDS; round += 1) {
      own += (await costOn(spaced, works[0], round)) / ROUNDS;
      other += (await costOn(plain, works[1], round)) / ROUNDS;
    }
    const figures = [own, other].map((figure) => figure.toFixed(2).padStart(7));
    console.log(
      name.padEnd(40),
      ...figures,
      `  ratio ${(own / other).toFixed(2)}${own > TARGET * other ? ', missed' : ''}`,
    );
  }
}

async function checkOneMatch({ member }: SpacedSite, wanted?: string): Promise<void> {
  // The index follows the move a moment later.
  await eventually(async () => {
    const { list } = await member.call('GET search', { q: `${COMMON_WORD} space:${SMALL_SPACE}` });
    const found = list.map(({ object }) => object.id).join();
    if (found !== wanted) throw new Error(`The small space has one match, ${wanted}, but the search found [${found}]`);
  });
  console.log('The one match in the small space is found, although it is the oldest on the site');
}

/** Measures a member of 20 groups on a site with 200 spaces, beside a member of the same site without any. */
export async function benchSpaces(options: SpacesOptions): Promise<void> {
  const { size, builds } = options;
  const sites: TestSite[] = [];
  try {
    for (const build of builds) sites.push(await startBuild(build));
    const [first, second] = sites as [TestSite, TestSite];
    const [oldest] = await Promise.all([askOldest(first), askOldest(second)]);
    const [filled, plain] = await Promise.all([
      fillSite(first, builds[0], size, { spaces: TEAMS, isLean: true }),
      fillSite(second, builds[1], size, { isLean: true }),
    ]);
    const spaced = await admitReaders(filled, oldest);

    const readable = (await spaced.member.call('GET spaces')).length;
    console.log(`${size} questions on ${process.env.TEST_DATABASE}. The member reads ${readable} of 200 spaces`);
    await checkOneMatch(spaced, oldest[0]);
    // Related questions are found again after the moves, which must not count as a read's cost.
    await delay(SETTLE_MS);
    await measure(spaced, plain, options);
  } finally {
    for (const site of sites) await site.dispose();
  }
}
