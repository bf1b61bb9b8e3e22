// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  people: Array<{
    id: string;
    name: string;
    code: string;
    email?: string;
    team?: string;
    page?: string;
    points: number;
    suspended: boolean;
  }>;
  keeps_local_accounts: boolean;
  requires_email: boolean;
  owns_role: boolean;
  owns_status: boolean;
  owns_reputation: boolean;
  app: "none" | "wecom" | "wechat" | "dingtalk" | "segmentfault";
  home?: string;
}
