import { type RouteRequest, subjectOf, wireIdOf } from '@askloom/sdk/server';
import { FIRST_DAY, periodsOf } from './calendar';
import { countActive, nameMembers, rankMembers } from './contributors';
import { groupsOf, largestOf } from './groups';
import { type ReportsHost, type Steps, STILL_WORKING } from './host';
import { figuresOf, type Question, readQuestions, type Viewed } from './questions';
import { type Filters, MOST_ROWS, type Named, type ReadPost, type Report } from './report';
import { type Scope, unlessUnknown } from './scope';
import { readSearches } from './search-figures';

/** Each takes a call for its name. */
const MOST_TAGS = 25;

const namesOf = (named?: Named): Named | null => (named ? { slug: named.slug, name: named.name } : null);

function byPeriod(questions: Question[], { calendar, ...span }: Scope): Pick<Report, 'from' | 'unit' | 'periods'> {
  const earliest = questions.reduce((least, { createdAt }) => Math.min(least, createdAt), calendar.startOf(span.to));
  const from = span.from ?? calendar.dayOf(Math.max(earliest, calendar.startOf(FIRST_DAY)));
  const { unit, starts } = periodsOf(from, span.to);
  const times = starts.map(calendar.startOf);
  const groups = groupsOf(questions, ({ createdAt }) => [times.findLastIndex((time) => time <= createdAt)]);
  return { from, unit, periods: starts.map((start, index) => ({ start, ...figuresOf(groups.get(index)) })) };
}

function bySpace(questions: Question[], { spaces }: Scope): Report['spaces'] {
  const groups = groupsOf(questions, ({ spaceId }) => [spaceId]);
  return largestOf(groups, MOST_ROWS).flatMap(([id, group]) => {
    const names = namesOf(spaces.find((space) => space.id === id));
    return names ? { ...names, ...figuresOf(group) } : [];
  });
}

async function byTag(questions: Question[], call: RouteRequest['call']): Promise<Report['tags']> {
  const groups = groupsOf(questions, ({ tagIds }) => tagIds);
  const rows = largestOf(groups, MOST_TAGS).map(async ([id, group]) => {
    const tag = await unlessUnknown(call('GET tag', { id: wireIdOf('tag', id) }));
    return tag ? [{ slug: tag.slug_name, name: tag.display_name, ...figuresOf(group) }] : [];
  });
  return (await Promise.all(rows)).flat();
}

async function withTitles(host: ReportsHost, posts: Viewed[], { spaces }: Scope): Promise<ReadPost[]> {
  const cards = await host.content.getCards(posts.map(({ id }) => id));
  return posts.flatMap(({ id, views }) => {
    const card = cards.find((one) => subjectOf('question', one.id).id === id);
    // It may have been moved since it was counted.
    return card && spaces.some((space) => space.id === card.space.id)
      ? { title: card.title, url: card.url, views }
      : [];
  });
}

/** Counts afresh each time. Nothing is mirrored, so nothing can drift from an import, a deletion or a move. */
export async function* makeReport(
  { call, user }: RouteRequest<Filters>,
  host: ReportsHost,
  scope: Scope,
): Steps<Report> {
  const { questions, articles, mostRead } = yield* readQuestions(host, scope.posts);
  const ranked = await rankMembers(host, scope.posts);
  yield STILL_WORKING;
  const activeMembers = await countActive(host, scope.posts, ranked);
  const searches = yield* readSearches(host, scope, user?.role === 'admin');
  return {
    ...byPeriod(questions, scope),
    to: scope.to,
    timeZone: scope.timeZone,
    space: namesOf(scope.space),
    tag: namesOf(scope.tag),
    totals: { ...figuresOf(questions), articles, activeMembers },
    spaces: bySpace(questions, scope),
    tags: await byTag(questions, call),
    contributors: await nameMembers(host, ranked.slice(0, MOST_ROWS)),
    mostRead: await withTitles(host, mostRead, scope),
    searches,
  };
}
