/** One event for one endpoint. Its key is its `webhook-id`, the same at every try. */
export interface Delivery {
  url: string;
  event: string;
  at: number;
  /** Absent in a test. */
  postId?: number;
  title: string;
  status: 'waiting' | 'delivered' | 'failed' | 'withheld';
  tries: number;
  /** What the last try met. */
  outcome: string;
}

export interface DeliveryPage {
  count: number;
  size: number;
  list: (Delivery & { id: string })[];
}

export type Endpoints = { url: string; secret: string }[];
