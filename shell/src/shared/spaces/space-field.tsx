import { reachesLevel, type Space } from '@askloom/sdk/contract';
import { controlStyle, Field, type FieldState, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Audience } from './audience';

const Select = styled.select.attrs<{ 'data-part'?: string }>({ 'data-part': 'input' })`
  ${controlStyle}
`;

export const takesQuestions = (space: Space): boolean => reachesLevel(space.level, 'ask');

interface SpaceFieldProps {
  field: Pick<FieldState<unknown>, 'control' | 'error'>;
  label: string;
  spaces: Space[];
  /** Undefined until one of them is chosen. */
  chosen?: Space;
  onChoose: (slug: string) => void;
  /** Shows while none is chosen. */
  help?: string;
  isArticle?: boolean;
}

/** Chooses the space for a question, and says who can read it there. */
export function SpaceField({ field, label, spaces, chosen, onChoose, help, isArticle }: SpaceFieldProps): ReactNode {
  const t = useTranslate();
  const labelOf = ({ id, icon, slug, name, is_restricted: isRestricted }: Space): string => {
    const hasNamesake = spaces.some((other) => other.name === name && other.id !== id);
    const distinct = hasNamesake ? `${name} · ${slug}` : name;
    return `${icon} ${isRestricted ? t('spaces.choose.restricted', { name: distinct }) : distinct}`.trim();
  };
  const note = (
    <span aria-live="polite">
      {chosen ? <Audience space={chosen} of={isArticle ? 'article' : 'question'} /> : help}
    </span>
  );
  return (
    <Field field={field} label={label} help={note}>
      <Select {...field.control} value={chosen?.slug ?? ''} onChange={({ target }) => onChoose(target.value)}>
        {!chosen && <option value="">{t('spaces.choose.placeholder')}</option>}
        {spaces.map((space) => (
          <option key={space.id} value={space.slug} dir="auto">
            {labelOf(space)}
          </option>
        ))}
      </Select>
    </Field>
  );
}
