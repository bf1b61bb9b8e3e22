// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  endpoints: Array<{
    url: string;
    name?: string;
    format: "json" | "slack" | "discord" | "teams";
    tags: string;
    spaces: string;
    questions: boolean;
    answers: boolean;
    acceptances: boolean;
    comments: boolean;
    edits: boolean;
    closures: boolean;
  }>;
}
