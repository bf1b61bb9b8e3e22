export interface Finding {
  what: string;
  /** The rows or files that are wrong. */
  where: (string | number)[];
  repaired: boolean;
}
