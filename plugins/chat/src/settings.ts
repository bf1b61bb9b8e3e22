// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  workspaces: Array<{
    name?: string;
    service: "slack" | "mattermost";
    secret: string;
    spaces: Array<number>;
  }>;
}
