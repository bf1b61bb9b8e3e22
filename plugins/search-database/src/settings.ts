// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  languages: Array<"da" | "nl" | "en" | "fi" | "fr" | "de" | "hu" | "id" | "ga" | "it" | "lt" | "no" | "pt" | "ro" | "es" | "sv" | "tr">;
}
