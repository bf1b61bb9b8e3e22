// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  greeting: string;
  page_size: number;
}

export interface UserSettings {
  anonymous: boolean;
}
