// Written by the build from the schemas in plugin.json. Change those instead.

export interface Settings {
  bucket_url?: string;
  region: string;
  access_key?: string;
  secret_key?: string;
}
