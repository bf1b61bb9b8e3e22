import { type FactsFilter, isCallError, type RouteRequest, subjectOf } from '@askloom/sdk/server';
import { addDays, type Calendar, calendarOf, type Day, isDay } from './calendar';
import type { ReportsHost } from './host';
import type { Filters, Named } from './report';

type Keyed = Named & { id: number };

/** What one viewer's report is about. */
export interface Scope {
  timeZone: string;
  calendar: Calendar;
  from?: Day;
  to: Day;
  /** The one that was asked for, or else all that the viewer may read. */
  spaces: Keyed[];
  space?: Keyed;
  tag?: Keyed & { synonymIds: number[] };
  posts: FactsFilter & { createdBefore: number };
}

interface Problem {
  field: keyof Filters;
  message: string;
}

/** Undefined if the caller may not know of what they named. */
export function unlessUnknown<Reply>(reply: Promise<Reply>): Promise<Reply | undefined> {
  return reply.catch((error: unknown) => {
    if (isCallError(error) && [400, 404].includes(error.code)) return undefined;
    throw error;
  });
}

async function findTag(call: RouteRequest['call'], name: string): Promise<Scope['tag']> {
  const tag = await unlessUnknown(call('GET tag', { name }));
  if (!tag) return undefined;
  const { synonyms } = await call('GET tag/synonyms', { tag_id: tag.tag_id });
  return {
    id: subjectOf('tag', tag.tag_id).id,
    slug: tag.slug_name,
    name: tag.display_name,
    synonymIds: synonyms.map(({ tag_id: id }) => subjectOf('tag', id).id),
  };
}

/** Spaces and tags are looked up as the caller, so the plugin's own right to read everything opens nothing. */
export async function scopeOf({ input, call }: RouteRequest<Filters>, host: ReportsHost): Promise<Scope | Problem> {
  const { timeZone } = await host.site();
  const calendar = calendarOf(timeZone);
  const [from, to] = [input.from || undefined, input.to || calendar.dayOf(host.now())];
  if (from && !isDay(from)) return { field: 'from', message: 'errors.day' };
  if (!isDay(to)) return { field: 'to', message: 'errors.day' };
  if (from && from > to) return { field: 'to', message: 'errors.order' };

  const named = input.space ? await unlessUnknown(call('GET space', { slug: input.space })) : undefined;
  if (input.space && !named) return { field: 'space', message: 'errors.space' };
  const tag = input.tag ? await findTag(call, input.tag) : undefined;
  if (input.tag && !tag) return { field: 'tag', message: 'errors.tag' };

  const spaces = (named ? [named] : await call('GET spaces')).map(({ id, slug, name }) => ({
    id: Number(id),
    slug,
    name,
  }));
  const posts = {
    spaceIds: spaces.map(({ id }) => id),
    tagId: tag?.id,
    isListed: true,
    createdFrom: from ? calendar.startOf(from) : undefined,
    createdBefore: calendar.startOf(addDays(to, 1)),
  };
  return { timeZone, calendar, from, to, spaces, space: named && spaces[0], tag, posts };
}
