// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  questions: Array<{
    label: string;
    key: string;
    type: "text" | "number" | "date" | "choice";
    choices?: string;
    help?: string;
    required: boolean;
    audience: "everyone" | "members" | "author" | "staff";
    listed: boolean;
    spaces?: string;
    tags?: string;
  }>;
  profiles: Array<{
    label: string;
    key: string;
    type: "text" | "number" | "date" | "choice";
    choices?: string;
    help?: string;
    required: boolean;
    audience: "everyone" | "members" | "author" | "staff";
  }>;
}
