// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  endpoint?: string;
  token?: string;
}
