import { foldText, type InstalledPlugin, type Strings, textIn } from '@askloom/sdk/contract';
import type { Translate } from '@askloom/sdk/ui';

/** A page of the admin, or one setting on it. */
export interface Place {
  path: string;
  page: string;
  setting?: string;
  /** Its name, and then whatever else finds it. */
  texts: [name: string, more: string];
}

/** The keys under which a page's strings have a field: a label with its help. */
function fieldsIn(strings: Strings | string | undefined): string[] {
  return Object.entries(typeof strings === 'object' ? strings : {}).flatMap(([name, field]) =>
    typeof field === 'object' && field.label && field.help ? name : [],
  );
}

/** English finds them in any language, since the manual is in English. */
export function placesOfPage(page: string, t: Translate, english: Strings, hasSettings: boolean): Place[] {
  const both = (key: string): string => {
    const original = textIn(english, key);
    return original ? `${t(key)} ${original}` : '';
  };
  const place = { path: `/admin/${page}`, page: t(`admin.${page}.title`) };
  const fields = hasSettings ? fieldsIn((english.admin as Strings)[page]) : [];
  return [
    { ...place, texts: [`${both(`admin.${page}.title`)} ${both(`admin.find.words.${page}`)}`, ''] },
    ...fields.map((name): Place => ({
      ...place,
      setting: t(`admin.${page}.${name}.label`),
      texts: [both(`admin.${page}.${name}.label`), `${place.page} ${name} ${both(`admin.${page}.${name}.help`)}`],
    })),
  ];
}

export function placesOfPlugin({
  slug_name: slug,
  name,
  description,
  setting_titles: titles = [],
}: InstalledPlugin): Place[] {
  const place = { path: `/admin/${slug}`, page: name };
  return [
    { ...place, texts: [`${name} ${slug}`, description] },
    ...titles.map((setting): Place => ({ ...place, setting, texts: [setting, name] })),
  ];
}

/** Those that have every word. One whose label starts with them is first. Then pages go before settings, and a match in the name before any other. */
export function findPlaces(places: Place[], query: string): Place[] {
  const words = foldText(query).split(/\s+/).filter(Boolean);
  const hasAll = (text: string): boolean => words.every((word) => foldText(text).includes(word));
  const rankOf = ({ texts: [name], page, setting }: Place): number => {
    if (foldText(setting ?? page).startsWith(words.join(' '))) return setting ? -1 : -2;
    return (hasAll(name) ? 0 : 2) + (setting ? 1 : 0);
  };
  return places.filter(({ texts }) => hasAll(texts.join(' '))).sort((a, b) => rankOf(a) - rankOf(b));
}
