import { Muted, useCall, useField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { ChipsField, useChips } from './chips';
import { usernameOf as handleOf } from './people-field';
import { pickersApi } from './pickers-api';

const MOST_OFFERED = 5;

const inputFor = (typed: string): { query: string; page_size: number } => ({
  query: typed.trim().replace(/^@/, '').slice(0, 100),
  page_size: MOST_OFFERED,
});

interface GroupsFieldProps {
  name: string;
  label: string;
  help: string;
  max: number;
}

/** Holds a list of groups' handles. */
export function GroupsField({ name, label, help, max }: GroupsFieldProps): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const field = useField<string[]>(name, (handles) =>
    handles.length > max ? t('pickers.too_many', { max }) : undefined,
  );
  const chips = useChips(field, handleOf, async (typed, completes) => {
    if (!completes) return undefined;
    const handles = (await call('GET group/page', inputFor(typed), { quiet: true })).list.map(({ handle }) => handle);
    const first = handles.find((handle) => !field.value.includes(handle));
    return first && !handles.includes(handleOf(typed)) ? [first] : undefined;
  });
  const input = inputFor(chips.typed);
  const { currentData: found } = pickersApi.useGroupSuggestionsQuery(input, { skip: !input.query });

  const options = (found?.list ?? [])
    .filter((group) => input.query && !field.value.includes(group.handle))
    .map((group) => ({
      key: group.id,
      onPick: () => chips.add(group.handle),
      content: (
        <>
          <bdi>{group.name}</bdi>
          <Muted>
            <bdi>@{group.handle}</bdi>
          </Muted>
        </>
      ),
    }));
  const problem = input.query && found?.count === 0 ? t('pickers.no_group', { name: input.query }) : undefined;
  return <ChipsField chips={chips} label={label} help={help} problem={problem} options={options} />;
}
