import { isTagSlug, LIMITS, tagSlugOf } from '@askloom/sdk/contract';
import { TextField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

/** A tag's `display_name` and `slug_name`, for any form that makes or edits one. */
export function TagNameFields(): ReactNode {
  const t = useTranslate();
  return (
    <>
      <TextField name="display_name" label={t('tags.form.name')} required length={LIMITS.tagName} autoComplete="off" />
      <TextField
        name="slug_name"
        label={t('tags.form.slug')}
        help={t('tags.form.slug_help')}
        required
        length={LIMITS.tagName}
        check={(typed) => (isTagSlug(tagSlugOf(typed)) ? undefined : t('tags.form.bad_slug'))}
        autoComplete="off"
        autoCapitalize="none"
      />
    </>
  );
}
