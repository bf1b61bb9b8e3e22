import { lengthOf, LIMITS as SITE_LIMITS } from '@askloom/sdk/contract';
import type { Host, RouteRequest } from '@askloom/sdk/server';
import { familyOf, unlessMissing } from './caller';
import { type Keyed, loadBindings, type StoredTexts, TEXTS } from './store';
import { type Binding, LIMITS, type Match, type Matches } from './template';

/** What is chosen in the ask form: a space's slug, or "" for the default one, and tags' slugs between commas. */
type Chosen = Pick<Binding, 'kind'> & Record<'space' | 'tags', string>;

/** For a tag in this space, then for a tag anywhere, then for the space. Tags count in the order that they were added. */
function bestFirst(bindings: Keyed[], spaceId: number, families: number[][]): Keyed[] {
  const boundTo = (space: number | undefined, family: (number | undefined)[]): Keyed[] =>
    bindings.filter((binding) => binding.spaceId === space && family.includes(binding.tagId));
  const forTags = [spaceId, undefined].flatMap((space) => families.flatMap((family) => boundTo(space, family)));
  return [...new Set([...forTags, ...boundTo(spaceId, [undefined])])];
}

export async function findMatches({ input, call }: RouteRequest<Chosen>, host: Host): Promise<Matches> {
  const space = input.space
    ? await unlessMissing(call('GET space', { slug: input.space }))
    : (await call('GET spaces')).find((one) => one.is_default);
  if (!space) return { templates: [], mayManage: false };

  const bindings = (await loadBindings(host)).filter(({ kind }) => kind === input.kind);
  const typed = input.tags.split(',').filter((slug) => slug && lengthOf(slug) <= SITE_LIMITS.tagName.max);
  const slugs = bindings.some(({ tagId }) => tagId) ? typed.slice(0, SITE_LIMITS.tagsPerQuestion.max) : [];
  const families = await Promise.all(slugs.map((slug) => familyOf(call, slug)));

  const templates: Match[] = [];
  for (const { key, name } of bestFirst(bindings, Number(space.id), families).slice(0, LIMITS.matches)) {
    const texts = await host.collection<StoredTexts>(TEXTS).get(key);
    if (texts) templates.push({ key, name, body: texts.body, guidanceHtml: texts.guidanceHtml });
  }
  return { templates, mayManage: space.level === 'moderate' };
}
