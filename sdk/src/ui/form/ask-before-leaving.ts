import { type ComponentType, createContext, createElement, type ReactNode } from 'react';
import { useProvided } from '../environment';

export interface AskBeforeLeavingProps {
  /** While true, nobody is asked. */
  unless?: boolean;
}

/** Set around a plugin's components. */
export const LeavingContext = createContext<ComponentType<AskBeforeLeavingProps> | undefined>(undefined);

/** Goes inside a `Form`. While that has unsent changes, the member is asked before they leave the page. */
export function AskBeforeLeaving(props: AskBeforeLeavingProps): ReactNode {
  return createElement(useProvided(LeavingContext), props);
}
