import { type ComponentType, createContext, createElement, type ReactNode } from 'react';
import { useProvided } from '../environment';
import type { FieldProps } from './field';

/** A member, a group, a tag or a space. */
export interface Picked {
  type: 'member' | 'group' | 'tag' | 'space';
  /** The key that events and host services use. Store this, since the others can change. */
  id: number;
  /** A username, a group's handle, or the slug of a tag or a space. */
  slug: string;
  name: string;
}

export interface PickerFieldProps extends FieldProps {
  /** What may be picked. */
  types: Picked['type'][];
  /** With 1, picking replaces what was there. */
  max?: number;
  required?: boolean;
  /** The slug of a space. Only the members who can read it are offered. */
  readersOf?: string;
}

/** Set around a plugin's components. */
export const PickerContext = createContext<ComponentType<PickerFieldProps> | undefined>(undefined);

/** A box that suggests as one types, from what the member may know of. Its value is a list of `Picked`. */
export function PickerField(props: PickerFieldProps): ReactNode {
  return createElement(useProvided(PickerContext), props);
}
