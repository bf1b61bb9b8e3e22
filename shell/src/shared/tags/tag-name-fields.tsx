import { isTagSlug, lengthOf, LIMITS, tagSlugOf } from '@askloom/sdk/contract';
import { Field, Input, TextField, useField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode, SyntheticEvent } from 'react';

/** `CI / CD` gives `ci-cd`. */
const slugFor = (name: string): string =>
  tagSlugOf(Array.from(name, (character) => (isTagSlug(`a${character}a`) ? character : ' ')).join(''));

/** A tag's `display_name` and `slug_name`. A new tag's slug follows its name, until it is given one of its own. */
export function TagNameFields({ isNew }: { isNew?: boolean }): ReactNode {
  const t = useTranslate();
  const { display_name: name } = useFormValues<{ display_name: string }>();
  const slug = useField<string>('slug_name', (typed) => {
    if (!typed.trim()) return t('kit.form.required');
    if (lengthOf(typed) > LIMITS.tagName.max) return t('kit.form.too_long', { max: LIMITS.tagName.max });
    return isTagSlug(tagSlugOf(typed)) ? undefined : t('tags.form.bad_slug');
  });
  const follow = ({ currentTarget: { value } }: SyntheticEvent<HTMLInputElement>): void => {
    if (isNew && ['', slugFor(name)].includes(slug.value)) slug.setValue(slugFor(value));
  };
  return (
    <>
      <TextField
        name="display_name"
        label={t('tags.form.name')}
        required
        length={LIMITS.tagName}
        autoComplete="off"
        onInput={follow}
      />
      <Field field={slug} label={t('tags.form.slug')} help={t('tags.form.slug_help')}>
        <Input
          {...slug.control}
          value={slug.value}
          onChange={({ target }) => slug.setValue(target.value)}
          dir="auto"
          required
          autoComplete="off"
          autoCapitalize="none"
        />
      </Field>
    </>
  );
}
