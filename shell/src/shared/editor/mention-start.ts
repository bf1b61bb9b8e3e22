/** Straight after a word or a slash, an `@` is part of an address. Chinese and Japanese have no space to put before it. */
const MENTION =
  /(?<![^\P{L}\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]|[\p{N}_.+/\\@-])@([\p{L}\p{M}\p{N}_.-]{0,30})$/u;

/** What has been typed of a name after `@`, given a line up to the cursor. */
export function mentionStartIn(typed: string): string | undefined {
  // Code that is still being typed lacks its closing backtick, so no parser knows it yet.
  const isInOpenCode = (typed.match(/`+/g) ?? []).length % 2 === 1;
  return isInOpenCode ? undefined : MENTION.exec(typed)?.[1];
}
