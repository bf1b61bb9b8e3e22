// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  min_amount: number;
  max_amount: number;
  days: number;
  min_score: number;
}
