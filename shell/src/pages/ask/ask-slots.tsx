import { type AskProps, useFormSetter, useFormValues, useSiteInfo } from '@askloom/sdk/ui';
import { type ReactNode, useCallback, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { Slot } from '../../plugins/slot';
import type { QuestionValues } from '../../shared/questions/question-fields';
import type { ChosenSpace } from './chosen-space';
import { slugsAmong, withUnixLineEnds } from './prefill';

interface AskSlotsProps {
  isArticle: boolean;
  /** Where the sidebar's slot goes, and the one that ends the form. */
  aside: HTMLElement | null;
  end: HTMLElement | null;
  /** The last text that a plugin has started the body with. */
  starter: string;
  onStart: (starter: string) => void;
}

/** Shows plugins the form's values under their public names, and lets them change those. */
export function AskSlots({ isArticle, aside, end, starter, onStart }: AskSlotsProps): ReactNode {
  const { title, content, tags, space } = useFormValues<QuestionValues & { space: ChosenSpace }>();
  const set = useFormSetter();
  const { has_spaces: hasSpaces } = useSiteInfo();
  const change = useCallback<AskProps['change']>(
    (changes) => {
      if (changes.title !== undefined) set('title', changes.title);
      if (changes.body !== undefined) set('content', changes.body);
      if (changes.tags) set('tags', slugsAmong(changes.tags));
      if (changes.space !== undefined && hasSpaces) set('space', changes.space ? { slug: changes.space } : null);
    },
    [set, hasSpaces],
  );

  // A plugin may call after a wait, and what counts is whether the member has typed by then.
  const isUntouched = useRef(false);
  useLayoutEffect(() => void (isUntouched.current = content === starter || content.trim() === ''));
  const startBodyWith = useCallback(
    (markdown: string): void => {
      if (!isUntouched.current) return;
      const text = withUnixLineEnds(markdown);
      onStart(text);
      set('content', text);
    },
    [set, onStart],
  );

  const props = {
    values: { title, body: content, tags, space: space?.slug || null, isArticle },
    change,
    startBodyWith,
  };
  return (
    <>
      <Slot name="ask-form" props={props} />
      {aside && createPortal(<Slot name="ask-sidebar" props={props} />, aside)}
      {end && createPortal(<Slot name="ask-form-end" props={props} />, end)}
    </>
  );
}
