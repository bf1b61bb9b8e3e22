// Joins rankings whose scores cannot be compared, by reciprocal rank.
import type { Candidate, Ranking } from './model';

/** The usual 60 would put whatever two rankings both have in their first fifty above the very best of either. */
const DAMPING = 10;

/** The first few matches by words stand out if they score this many times what the next does. */
const CLEAR_LEAD = 1.5;
const MOST_LEADERS = 10;

/** The best thread that has all the words is at worst in this place, counted from 0. */
const LAST_PLACE_OF_BEST = 2;

/** How many matches by words stand out from the rest, as those of a rare identifier or of an error's text do. */
function leadersIn({ posts, matched }: Ranking): number {
  const last = posts.slice(0, MOST_LEADERS).findIndex(({ score = 0 }, place) => {
    const next = posts[place + 1];
    return next ? score > CLEAR_LEAD * (next.score ?? Infinity) : matched === 'all';
  });
  return last + 1;
}

/** Each ranking has one post for each `key`, and so has the result: the one that is ranked highest anywhere. */
export function fuse(byWords: Ranking, byMeaning: Candidate[][], key: 'id' | 'threadId'): Candidate[] {
  if (byMeaning.every((posts) => posts.length === 0)) return byWords.posts;
  const leaders = leadersIn(byWords);
  const entries = new Map<number, { post: Candidate; place: number; worth: number; leads: boolean }>();
  for (const posts of [byWords.posts, ...byMeaning]) {
    posts.forEach((post, place) => {
      const leads = posts === byWords.posts && place < leaders;
      const entry = entries.get(post[key]) ?? { post, place, worth: 0, leads };
      if (place < entry.place && !entry.leads) Object.assign(entry, { post, place });
      entry.worth += 1 / (DAMPING + place + 1);
      entries.set(post[key], entry);
    });
  }

  const fused = [...entries.values()]
    .sort((a, b) => Number(b.leads) - Number(a.leads) || b.worth - a.worth)
    .map(({ post }) => post);
  const best = byWords.matched === 'all' ? fused.findIndex((post) => post === byWords.posts[0]) : -1;
  if (best > LAST_PLACE_OF_BEST) fused.splice(LAST_PLACE_OF_BEST, 0, ...fused.splice(best, 1));
  return fused;
}
