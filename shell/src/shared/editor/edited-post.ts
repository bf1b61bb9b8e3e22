import { createContext } from 'react';

/**
 * What a form edits. Its preview starts as the present HTML, and needs the id, since a name in the text may mean a
 * member who has another by now.
 */
export const EditedPostContext = createContext<{ id: string; html: string } | undefined>(undefined);
