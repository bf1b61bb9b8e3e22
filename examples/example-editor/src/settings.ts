// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  replies: Array<{
    title: string;
    text: string;
  }>;
}

export interface UserSettings {
  replies: Array<{
    title: string;
    text: string;
  }>;
}
