/** An empty place between the top bar and the page. */
export const NOTICES_ID = 'notices';
