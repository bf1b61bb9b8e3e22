/**
 * Matches once the page reacts to input. The server draws forms that look ready before the shell has taken them over,
 * and what is typed or clicked until then is lost. A page without the shell is ready at once, and an alert stands for a
 * login that could not be checked.
 */
export const HYDRATED = 'html[data-ready], [role=alert], html:not(:has(script[src*="/static/shell/app."]))';
