import { Avatar, Muted, useCall, useField, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useContext } from 'react';
import { ChipsField, useChips } from './chips';
import { MentionScopeContext } from './mention-scope';
import { pickersApi } from './pickers-api';

export const usernameOf = (typed: string): string => typed.trim().replace(/^@/, '').toLowerCase();

/** Holds a list of usernames. */
export function PeopleField({
  name,
  label,
  help,
  max,
}: {
  name: string;
  label: string;
  help: string;
  max: number;
}): ReactNode {
  const t = useTranslate();
  const field = useField<string[]>(name, (names) => (names.length > max ? t('pickers.too_many', { max }) : undefined));
  const call = useCall();
  const scope = useContext(MentionScopeContext);
  const chips = useChips(field, usernameOf, async (typed, completes) => {
    if (!completes) return undefined;
    const start = usernameOf(typed);
    const names = (await call('GET user/info/search', { username: start, ...scope }, { quiet: true })).map(
      (user) => user.username,
    );
    const first = names.find((one) => !field.value.includes(one));
    return first && !names.includes(start) ? [first] : undefined;
  });
  const username = usernameOf(chips.typed).slice(0, 100);
  const { currentData: people } = pickersApi.usePeopleSuggestionsQuery({ username, ...scope }, { skip: !username });

  const options = (people ?? [])
    .filter((user) => username && !field.value.includes(user.username))
    .map((user) => ({
      key: user.id,
      onPick: () => chips.add(user.username),
      content: (
        <>
          <Avatar user={user} size={20} />
          <bdi>{user.display_name}</bdi>
          <Muted>
            <bdi>@{user.username}</bdi>
          </Muted>
        </>
      ),
    }));
  const problem =
    username && people?.length === 0
      ? t(scope ? 'pickers.no_reader' : 'pickers.nobody', { name: username })
      : undefined;
  return <ChipsField chips={chips} label={label} help={help} problem={problem} options={options} />;
}
