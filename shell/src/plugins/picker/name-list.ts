// A list of names, as it is typed, or pasted from a mail, a chat or a spreadsheet.

/** A space parts only mentions, since a name can have one. */
const BETWEEN = /[,，、;；\t\n]| (?=@\w)/;

export const namesIn = (text: string): string[] =>
  text
    .split(BETWEEN)
    .map((name) => name.trim())
    .filter(Boolean);

export const endsName = (text: string): boolean => BETWEEN.test(text.slice(-1));

/** Its last part may still be being typed, and so is kept even if it is empty. */
export function withoutNames(text: string, names: string[]): string {
  return text
    .split(BETWEEN)
    .filter((part, at, all) => (part.trim() ? !names.includes(part.trim()) : at === all.length - 1))
    .join(',')
    .trimStart();
}
