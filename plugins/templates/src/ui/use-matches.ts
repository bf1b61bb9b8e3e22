import { type AskValues, useRouteData } from '@askloom/sdk/ui';
import type { Matches } from '../template';

const NONE: Matches = { templates: [], mayManage: false };

/** Asking goes on without templates when they cannot be read, and never with those of an earlier choice. */
export function useMatches({ space, tags, isArticle }: AskValues): Matches {
  const chosen = { kind: isArticle ? 'article' : 'question', space: space ?? '', tags: tags.join() };
  const { data, failure } = useRouteData<Matches>('GET matches', chosen);
  return (!failure && data) || NONE;
}
