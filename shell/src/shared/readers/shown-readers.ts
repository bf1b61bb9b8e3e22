// A form tells the site who it said would read the text, and the site refuses to post it to more.
import type { Space } from '@askloom/sdk/contract';
import { isFailure } from '@askloom/sdk/ui';
import { type ContextType, use } from 'react';
import { api } from '../../runtime/api';
import { useAppDispatch } from '../../runtime/store';
import { MentionScopeContext } from '../pickers/mention-scope';
import { spacesApi } from '../spaces/spaces-api';

type Shown = { shown_readers?: string[] };

/** The restricted space of the thread that is being written in, once it has been read. `own` is for the scope's provider. */
export function useRestrictedSpace(own?: ContextType<typeof MentionScopeContext>): Space | undefined {
  const slug = (own ?? use(MentionScopeContext))?.space ?? '';
  const { currentData: space } = spacesApi.useSpaceQuery({ slug }, { skip: !slug });
  return slug && space?.is_restricted ? space : undefined;
}

/** After a refusal that has to do with the space, the page is read again, so that it says what holds now. */
export function usePostIn(): <Posted>(
  space: Space | undefined,
  send: (shown: Shown) => Promise<Posted>,
) => Promise<Posted> {
  const dispatch = useAppDispatch();
  return async (space, send) => {
    try {
      return await send({ shown_readers: space?.is_restricted ? space.readers.map(({ id }) => id) : undefined });
    } catch (error) {
      if (isFailure(error) && error.reason.startsWith('error.space.')) dispatch(api.util.invalidateTags(['Viewer']));
      throw error;
    }
  };
}
