// A category decides nothing about who reads, so it becomes a tag.
import type { Category, Site } from './site';

export interface CategoryTag extends Category {
  name: string;
  /** The slugs from the top category down to this one. */
  path: string[];
  /** The tags of the categories above it, the nearest first. */
  above: string[];
}

export function categoryTags({ categories }: Site): Map<number, CategoryTag> {
  function lineageOf(category: Category): Category[] {
    const lineage: Category[] = [];
    let next: Category | undefined = category;
    for (; next && !lineage.includes(next); next = categories.get(next.parent)) lineage.unshift(next);
    return lineage;
  }
  const uses = new Map<string, number>();
  for (const { slug } of categories.values()) uses.set(slug, (uses.get(slug) ?? 0) + 1);
  const pathOf = (category: Category): string[] => lineageOf(category).map(({ slug }) => slug);
  // A slug is unique only under its parent.
  const nameOf = (category: Category): string =>
    (uses.get(category.slug) === 1 ? category.slug : pathOf(category).join('-')) || category.title;

  return new Map(
    [...categories].map(([id, category]) => {
      const above = lineageOf(category).slice(0, -1).reverse().map(nameOf);
      return [id, { ...category, name: nameOf(category), path: pathOf(category), above }];
    }),
  );
}
