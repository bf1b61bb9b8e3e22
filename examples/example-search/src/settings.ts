// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  url?: string;
  api_key?: string;
  index: string;
}
