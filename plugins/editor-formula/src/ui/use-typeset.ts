import { useEffect, useState } from 'react';
import type { typeset } from './typeset';

export type Typeset = typeof typeset;

/** Fetches KaTeX with its styles. Both are absent while that is under way. */
export function useTypeset(): { typeset?: Typeset; failed?: boolean } {
  const [state, setState] = useState<ReturnType<typeof useTypeset>>({});
  useEffect(() => {
    import('./typeset').then(
      (loaded) => setState({ typeset: loaded.typeset }),
      () => setState({ failed: true }),
    );
  }, []);
  return state;
}
