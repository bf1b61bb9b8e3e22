import { createContext } from 'react';

/** The id of what a form edits. Its preview needs that, since a name in it may mean a member who has another by now. */
export const EditedPostContext = createContext<string | undefined>(undefined);
