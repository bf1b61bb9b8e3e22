import { PATHS } from '../../runtime/paths';

/** The ask form, with this space chosen if there is one. */
export const askPath = (space?: string): string =>
  space ? `${PATHS.ask}?space=${encodeURIComponent(space)}` : PATHS.ask;
