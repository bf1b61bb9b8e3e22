/**
 * Where a question is to go. Null is the default space, which nobody had to choose, and an empty slug is a choice that
 * has yet to be made. It is an object because a draft takes any string for typed text.
 */
export type ChosenSpace = { slug: string } | null;

export function spaceIn(query: URLSearchParams): ChosenSpace {
  const slug = query.get('space');
  return slug ? { slug } : null;
}

/** Where a draft and the address name different spaces, either could show the text to the wrong people. */
export function spaceForDraft(drafted: ChosenSpace, addressed: ChosenSpace): ChosenSpace {
  return drafted && addressed && drafted.slug !== addressed.slug ? { slug: '' } : (drafted ?? addressed);
}
