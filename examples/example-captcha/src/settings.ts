// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  difficulty: "low" | "medium" | "high";
}
