// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  first_posts: number;
  hold_words: string;
  reject_words: string;
  link_limit: number;
  trusted_reputation: number;
}
