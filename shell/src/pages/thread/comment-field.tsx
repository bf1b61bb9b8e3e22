import { foldText, LIMITS, type UserBrief } from '@askloom/sdk/contract';
import { Muted, TextAreaField, useTranslate, useUser } from '@askloom/sdk/ui';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode, type SyntheticEvent } from 'react';
import { styled } from 'styled-components';
import { mentionStartIn } from '../../shared/editor/mention-start';
import { opensUpward, useSuggestions, type Suggestion } from '../../ui/use-suggestions';
import { type Mentionable, useMentionables } from '../../shared/pickers/mentionables';

const MOST_OFFERED = 5;

const Holder = styled.div`
  position: relative;
  ${opensUpward}
`;

export type Participant = Pick<UserBrief, 'username' | 'display_name'>;

/** Those who take part come first, and are offered for a bare `@`. Groups come last. */
function usePeople(start: string | undefined, participants: Participant[]): Mentionable[] {
  const own = useUser()?.username;
  const { people: found, groups } = useMentionables(start);
  if (start === undefined) return [];
  const fits = (name: string): boolean => foldText(name).startsWith(foldText(start));
  const near = participants.filter((one) => one.username !== own && (fits(one.username) || fits(one.display_name)));
  const people = [...new Map([...near, ...found].map((one) => [one.username, one])).values()];
  return [...people.slice(0, MOST_OFFERED), ...groups];
}

/** A comment's text, which completes `@name`. */
export function CommentField({ label, participants }: { label: string; participants: Participant[] }): ReactNode {
  const t = useTranslate();
  const [mention, setMention] = useState<{ area: HTMLTextAreaElement; start: string }>();

  // A text that is there already is carried on from its end.
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const area = holder.current?.querySelector('textarea');
    area?.setSelectionRange(area.value.length, area.value.length);
  }, []);

  const follow = ({ currentTarget: area }: SyntheticEvent<HTMLTextAreaElement>): void => {
    const start = mentionStartIn(area.value.slice(0, area.selectionStart));
    setMention(start === undefined ? undefined : { area, start });
  };
  const complete = (username: string): void => {
    if (!mention) return;
    const { area, start } = mention;
    const end = area.selectionStart;
    area.setRangeText(`${username} `, end - start.length, area.value[end] === ' ' ? end + 1 : end, 'end');
    area.dispatchEvent(new Event('input', { bubbles: true }));
  };
  const options = usePeople(mention?.start, participants).map(
    ({ username, display_name: name, isGroup }): Suggestion => ({
      key: username,
      onPick: () => complete(username),
      content: (
        <>
          <bdi>{name}</bdi>
          <Muted>{isGroup ? t('pickers.group', { handle: username }) : `@${username}`}</Muted>
        </>
      ),
    }),
  );
  const { control, list, handleKey } = useSuggestions(t('editor.people'), options);

  const onKeyDown = (event: KeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) return event.currentTarget.form?.requestSubmit();
    if (event.nativeEvent.isComposing || handleKey(event) || !options[0]) return;
    if (event.key === 'Enter') options[0].onPick();
    else if (event.key === 'Escape') setMention(undefined);
    else return;
    event.preventDefault();
  };
  return (
    <Holder ref={holder}>
      <TextAreaField
        name="original_text"
        label={label}
        help={t('comments.help', { max: LIMITS.comment.max })}
        required
        length={LIMITS.comment}
        rows={3}
        autoFocus
        aria-autocomplete="list"
        aria-controls={control['aria-controls']}
        aria-activedescendant={control['aria-activedescendant']}
        onKeyDown={onKeyDown}
        onInput={follow}
        onSelect={(event) => mention && follow(event)}
        onBlur={() => setMention(undefined)}
      />
      {list}
    </Holder>
  );
}
