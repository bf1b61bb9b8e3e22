import { isTagSlug, lengthOf, LIMITS, tagSlugOf } from '@askloom/sdk/contract';
import { Field, Input, Row, useField, useTranslate } from '@askloom/sdk/ui';
import { X } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { api, read } from '../../api/api';
import { tagStyle } from '../posts/tag-list';

const suggestionApi = api.injectEndpoints({
  endpoints: (build) => ({ tagSuggestions: read(build, 'GET question/tags', { quiet: true }) }),
});

const Chosen = styled.button`
  ${tagStyle}
  display: inline-flex;
  align-items: center;
  gap: var(--space-1);
  border: 0;
  cursor: pointer;
`;

const Picker = styled(Row)`
  position: relative;

  input {
    flex: 1 1 12rem;
    inline-size: auto;
  }
  ul {
    position: absolute;
    z-index: 5;
    inset-block-end: calc(100% + var(--space-1));
    inset-inline: 0;
    max-block-size: 16rem;
    margin: 0;
    padding: var(--space-1);
    overflow-y: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    list-style: none;
  }
  li {
    padding: 6px var(--space-3);
    border-radius: var(--radius);
    cursor: pointer;
  }
  li:is(:hover, [aria-selected='true']) {
    background: var(--primary-soft);
  }
`;

const slugsIn = (text: string): string[] =>
  text
    .split(/[,，;]/)
    .map(tagSlugOf)
    .filter(Boolean);

interface TagFieldProps {
  name: string;
  label: string;
  help: string;
  /** How many it takes. Without this, any number. */
  count?: { min: number; max: number };
}

/** Holds a list of slugs. Enter, a comma or leaving the box adds what was typed. */
export function TagField({ name, label, help, count }: TagFieldProps): ReactNode {
  const t = useTranslate();
  const field = useField<string[]>(name, (slugs) => {
    const wrong = slugs.find((slug) => !isTagSlug(slug) || lengthOf(slug) > LIMITS.tagName.max);
    if (wrong) return t('editor.tags.invalid', { tag: wrong, max: LIMITS.tagName.max });
    return count && (slugs.length < count.min || slugs.length > count.max) ? t('editor.tags.count', count) : undefined;
  });
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(-1);
  const [open, setOpen] = useState(false);

  const { currentData = [] } = suggestionApi.useTagSuggestionsQuery(
    { tag: typed.slice(0, LIMITS.tagName.max) },
    { skip: !open },
  );
  const options = open ? currentData.filter((tag) => !field.value.includes(tag.slug_name)) : [];
  const listId = `${field.control.id}-options`;

  const type = (text: string): void => {
    setTyped(text);
    setActive(-1);
  };
  const add = (slugs: string[]): void => {
    if (slugs.length > 0) field.setValue([...new Set([...field.value, ...slugs])]);
    type('');
  };
  const remove = (slug: string): void => {
    field.setValue(field.value.filter((other) => other !== slug));
    document.getElementById(field.control.id)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length > 0)
      setActive((Math.max(active, step < 0 ? 0 : -1) + step + options.length) % options.length);
    else if (event.key === 'Enter') add(slugsIn(options[active]?.slug_name ?? typed));
    else if (event.key === 'Escape') setOpen(false);
    else if (event.key === 'Backspace' && typed === '') field.setValue(field.value.slice(0, -1));
    else return;
    event.preventDefault();
  };

  return (
    <Field field={field} label={label} help={help}>
      <Picker $gap={1}>
        {field.value.map((slug) => (
          <Chosen
            key={slug}
            type="button"
            aria-label={t('editor.tags.remove', { tag: slug })}
            onClick={() => remove(slug)}
          >
            <bdi>{slug}</bdi>
            <X size={14} aria-hidden />
          </Chosen>
        ))}
        <Input
          {...field.control}
          role="combobox"
          dir="auto"
          autoComplete="off"
          autoCapitalize="none"
          aria-autocomplete="list"
          aria-expanded={options.length > 0}
          aria-controls={listId}
          aria-activedescendant={options[active] && `${listId}-${active}`}
          value={typed}
          onChange={({ target: { value } }) => {
            setOpen(true);
            if (/[,，;]/.test(value)) add(slugsIn(value));
            else type(value);
          }}
          onKeyDown={onKeyDown}
          onFocus={() => setOpen(true)}
          onBlur={() => {
            setOpen(false);
            add(slugsIn(typed));
          }}
        />
        <ul
          id={listId}
          role="listbox"
          aria-label={label}
          hidden={options.length === 0}
          onMouseDown={(event) => event.preventDefault()}
        >
          {options.map((tag, index) => (
            <li
              key={tag.tag_id}
              id={`${listId}-${index}`}
              role="option"
              aria-selected={index === active}
              onClick={() => add([tag.slug_name])}
            >
              {tag.display_name}
            </li>
          ))}
        </ul>
      </Picker>
    </Field>
  );
}
