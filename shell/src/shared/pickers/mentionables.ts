import type { GroupBrief } from '@askloom/sdk/contract';
import { useCall, useSiteInfo } from '@askloom/sdk/ui';
import { useContext } from 'react';
import { MentionScopeContext } from './mention-scope';
import { pickersApi } from './pickers-api';

const MOST_GROUPS = 3;

/** Whom `@username` can name: a member, or a group by its handle. */
export interface Mentionable {
  username: string;
  display_name: string;
  isGroup?: boolean;
}

const mentionOf = ({ handle, name }: GroupBrief): Mentionable => ({
  username: handle,
  display_name: name,
  isGroup: true,
});

/** The people and the groups for what has been typed of a name. */
export function useMentionables(start = ''): { people: Mentionable[]; groups: Mentionable[] } {
  const scope = useContext(MentionScopeContext);
  const { has_groups: hasGroups } = useSiteInfo();
  const people = pickersApi.usePeopleSuggestionsQuery({ username: start, ...scope }, { skip: !start });
  const groups = pickersApi.useGroupSuggestionsQuery(
    { query: start, page_size: MOST_GROUPS },
    { skip: !start || !hasGroups },
  );
  return { people: people.currentData ?? [], groups: groups.currentData?.list.map(mentionOf) ?? [] };
}

/** The same for the editor, which asks by itself. What cannot be read is left out. */
export function useFindMentionables(): (start: string) => Promise<Mentionable[]> {
  const call = useCall();
  const scope = useContext(MentionScopeContext);
  const { has_groups: hasGroups } = useSiteInfo();
  const quiet = { quiet: true };
  return async (start) => {
    const [people, groups] = await Promise.all([
      call('GET user/info/search', { username: start, ...scope }, quiet).catch(() => []),
      hasGroups ? call('GET group/page', { query: start, page_size: MOST_GROUPS }, quiet).catch(() => null) : null,
    ]);
    return [...people, ...(groups?.list.map(mentionOf) ?? [])];
  };
}
