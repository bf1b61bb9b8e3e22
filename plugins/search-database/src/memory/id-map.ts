const PAGE_BITS = 12;
const PAGE_SIZE = 2 ** PAGE_BITS;

/** A map from ids to whole numbers, in an eighth of the memory of a `Map` as long as the ids are close together. */
export class IdMap {
  private readonly pages = new Map<number, Int32Array>();

  get(id: number): number | undefined {
    const value = this.pages.get(id >>> PAGE_BITS)?.[id % PAGE_SIZE] ?? -1;
    return value < 0 ? undefined : value;
  }

  set(id: number, value: number): void {
    const page = this.pages.get(id >>> PAGE_BITS) ?? new Int32Array(PAGE_SIZE).fill(-1);
    page[id % PAGE_SIZE] = value;
    this.pages.set(id >>> PAGE_BITS, page);
  }
}
