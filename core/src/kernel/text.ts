/** Trims a text, and makes one space of each run of white space in it. */
export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** For a pattern without the `u` flag, which would refuse most of these escapes. */
export const escapeRegExp = (text: string): string => text.replace(/[^\w/]/g, '\\$&');
