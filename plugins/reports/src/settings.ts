// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  search_days: number;
  leaderboard: boolean;
}
