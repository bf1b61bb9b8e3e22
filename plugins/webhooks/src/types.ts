/** One event for one endpoint. Its key is its `webhook-id`, the same at every try. */
export interface Delivery {
  url: string;
  event: string;
  at: number;
  /** Absent in a test. */
  postId?: number;
  title: string;
  /** One that is `skipped` was due while its endpoint was paused. */
  status: 'waiting' | 'delivered' | 'failed' | 'withheld' | 'skipped';
  tries: number;
  /** What the last try met. */
  outcome: string;
  /** The start of what the receiver said in refusing it, such as Slack's `channel_is_archived`. */
  reply?: string;
}

export interface DeliveryPage {
  count: number;
  size: number;
  /** `label` is absent once the endpoint has been removed. */
  list: (Delivery & { id: string; label?: string })[];
}

export interface EndpointView {
  url: string;
  label: string;
  secret: string;
  /** The reply for which it is paused. */
  pausedBy?: string;
  /** The names in its filter that are no tag's. */
  unknownTags: string[];
  /** The names of the restricted spaces that it includes, and the slugs that stand for none. */
  spaces: string[];
  unknownSpaces: string[];
}
