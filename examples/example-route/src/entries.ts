/** Stored under its author's id. */
export interface Entry {
  /** Gone once the author's account is. */
  name?: string;
  text: string;
  at: number;
}

/** The reply of `GET entries`. */
export interface EntryPage {
  count: number;
  size: number;
  /** `id` is there only for a viewer who may remove the entry, and `name` only if its author shows it. */
  list: { id?: string; name?: string; text: string; at: number }[];
}
