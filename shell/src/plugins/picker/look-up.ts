import { foldText, subjectOf, type TagBrief } from '@askloom/sdk/contract';
import { type MakeCall, type Picked, type PickerFieldProps, useCall, useUser } from '@askloom/sdk/ui';

const MOST_OF_A_TYPE = 5;
const QUIET = { quiet: true };

interface Asking {
  call: MakeCall;
  self: ReturnType<typeof useUser>;
  readersOf?: string;
}

export const keyIn = (typed: string): string => typed.trim().replace(/^@/, '').toLowerCase().slice(0, 100);

const has = (text: string, ...names: string[]): boolean =>
  names.some((name) => foldText(name).includes(foldText(text)));

/** The suggestions of the ask form are for members. */
async function tagsForVisitor(text: string, call: MakeCall): Promise<Pick<TagBrief, 'tag_id' | 'slug_name'>[]> {
  const [exact, { list }] = await Promise.all([
    call('GET tags', { tags: text }, QUIET),
    call('GET tags/page', { slug_name: text, page_size: 2 * MOST_OF_A_TYPE }, QUIET),
  ]);
  return [...new Map([...exact, ...list].map((tag) => [tag.tag_id, tag])).values()];
}

const FINDERS: Record<Picked['type'], (text: string, asking: Asking) => Promise<Omit<Picked, 'type'>[]>> = {
  async member(text, { call, self, readersOf }) {
    if (!text) return [];
    const others = await call('GET user/info/search', { username: text, space: readersOf }, QUIET);
    // That call is made for mentions, and so leaves the caller out.
    const people = self && has(text, self.username, self.display_name) ? [self, ...others] : others;
    return people.map(({ id, username, display_name: name }) => ({ id: Number(id), slug: username, name }));
  },
  async group(text, { call }) {
    if (!text) return [];
    const { list } = await call('GET group/page', { query: text, page_size: MOST_OF_A_TYPE }, QUIET);
    return list.map(({ id, handle, name }) => ({ id: Number(id), slug: handle, name }));
  },
  async tag(text, { call, self }) {
    if (!text) return [];
    const tags = await (self ? call('GET question/tags', { tag: text }, QUIET) : tagsForVisitor(text, call));
    return tags.map(({ tag_id: id, slug_name: slug }) => ({ id: subjectOf('tag', id).id, slug, name: slug }));
  },
  async space(text, { call }) {
    const spaces = await call('GET spaces', undefined, QUIET);
    return spaces
      .filter(({ slug, name, is_deleted: isDeleted }) => !isDeleted && has(text, slug, name))
      .sort((a, b) => Number(b.slug === text) - Number(a.slug === text))
      .map(({ id, slug, name }) => ({ id: Number(id), slug, name }));
  },
};

/** Gives a function that finds what a typed text may mean. */
export function useLookUp({ types, readersOf }: PickerFieldProps): (typed: string) => Promise<Picked[]> {
  const asking = { call: useCall(), self: useUser(), readersOf };
  return async (typed) => {
    const lists = types.map(async (type) => {
      const found = await FINDERS[type](keyIn(typed), asking);
      return found.slice(0, types.length > 1 ? MOST_OF_A_TYPE : 2 * MOST_OF_A_TYPE).map((one) => ({ type, ...one }));
    });
    return (await Promise.all(lists)).flat();
  };
}
