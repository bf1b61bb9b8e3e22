import type { Candidate } from './model';

// Shares of a post's score. They are small, so that no number of votes lifts a post over a clearly better match.
const VOTES = 0.03;
const ACCEPTED = 0.015;
const WARNING = -0.02;

/** This many votes earn half of what votes can. */
const HALF_WAY = 5;

/** Hardly anyone reads further. */
export const REORDERED = 50;

function standingOf({ votes, isAccepted, hasWarning }: Candidate): number {
  return 1 + (VOTES * votes) / (Math.abs(votes) + HALF_WAY) + (isAccepted ? ACCEPTED : 0) + (hasWarning ? WARNING : 0);
}

/** Without scores nothing says which posts are near, so the plugin's order stands. */
export function breakNearTies(posts: Candidate[]): Candidate[] {
  if (posts[0]?.score === undefined) return posts;
  return posts
    .slice(0, REORDERED)
    .map((post) => ({ post, worth: (post.score ?? 0) * standingOf(post) }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ post }) => post)
    .concat(posts.slice(REORDERED));
}
