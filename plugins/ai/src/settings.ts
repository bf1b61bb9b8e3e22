// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  embedding_url?: string;
  embedding_key?: string;
  embedding_model?: string;
  query_prefix?: string;
  passage_prefix?: string;
  min_closeness: number;
  chat_url?: string;
  chat_key?: string;
  chat_model?: string;
  member_budget: number;
  site_budget: number;
  restricted_spaces: Array<number>;
}
