import { tagSlugOf } from '@askloom/sdk/contract';
import { type AskValues, useFormSetter, useFormValues, useSiteInfo } from '@askloom/sdk/ui';
import { type ReactNode, useCallback } from 'react';
import { Slot } from '../../plugins/slot';
import type { QuestionValues } from '../../shared/questions/question-fields';
import type { ChosenSpace } from './chosen-space';

/** Shows plugins the form's values under their public names, and lets them change those. */
export function AskSlot(): ReactNode {
  const { title, content, tags, space } = useFormValues<QuestionValues & { space: ChosenSpace }>();
  const set = useFormSetter();
  const { has_spaces: hasSpaces } = useSiteInfo();
  const change = useCallback(
    (changes: Partial<AskValues>): void => {
      if (changes.title !== undefined) set('title', changes.title);
      if (changes.body !== undefined) set('content', changes.body);
      if (changes.tags) set('tags', [...new Set(changes.tags.map(tagSlugOf))].filter(Boolean));
      if (changes.space !== undefined && hasSpaces) set('space', changes.space ? { slug: changes.space } : null);
    },
    [set, hasSpaces],
  );
  const values = { title, body: content, tags, space: space?.slug || null };
  return <Slot name="ask-form" props={{ values, change }} />;
}
