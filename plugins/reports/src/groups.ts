/** Puts each item into the group of each of its keys. */
export function groupsOf<Item, Key>(items: Item[], keysOf: (item: Item) => Key[]): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      const group = groups.get(key);
      if (group) group.push(item);
      else groups.set(key, [item]);
    }
  }
  return groups;
}

/** The largest first. Equals come in the order of their keys, so that a report is the same each time. */
export function largestOf<Item, Key extends string | number>(groups: Map<Key, Item[]>, limit: number): [Key, Item[]][] {
  return [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || (a < b ? -1 : 1)).slice(0, limit);
}
