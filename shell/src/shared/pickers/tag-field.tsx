import { foldText, isTagSlug, lengthOf, LIMITS, type Range, type TagBrief, tagSlugOf } from '@askloom/sdk/contract';
import { Badge, Muted, useCall, useField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Suggestion } from '../../ui/use-suggestions';
import { ChipsField, useChips, type Resolve } from './chips';
import { pickersApi } from './pickers-api';

const MOST_LOOKED_UP = 50;

export const slugsOf = (tags: { slug_name: string }[]): string[] => tags.map((tag) => tag.slug_name);

export const tagsOf = (slugs: string[]): { slug_name: string }[] => slugs.map((slug) => ({ slug_name: slug }));

const isValid = (slug: string): boolean => isTagSlug(slug) && lengthOf(slug) <= LIMITS.tagName.max;

function TagOption({ tag }: { tag: TagBrief }): ReactNode {
  const t = useTranslate();
  return (
    <>
      <bdi>{tag.display_name}</bdi>
      {tagSlugOf(tag.display_name) !== tag.slug_name && <Muted>{tag.slug_name}</Muted>}
      {tag.recommend && <Badge $tone="success">{t('pickers.recommended')}</Badge>}
      {tag.reserved && <Badge $tone="warning">{t('pickers.reserved')}</Badge>}
    </>
  );
}

/** Unless the text is a tag itself, words that are all tags stand for those, and a start for the first suggestion. */
function useTagResolver(chosen: string[], existingOnly = false): Resolve {
  const call = useCall();
  return async (typed, completes) => {
    const slug = tagSlugOf(typed);
    const words = typed.split(/\s+/).map(tagSlugOf);
    const mayComplete = completes && existingOnly;
    if (words.length === 1 && !mayComplete) return undefined;

    const existing = slugsOf(await call('GET tags', { tags: [slug, ...words].join() }, { quiet: true }));
    if (existing.includes(slug)) return undefined;
    if (words.every((word) => existing.includes(word))) return words;
    if (!mayComplete) return undefined;
    const offered = slugsOf(await call('GET question/tags', { tag: typed }, { quiet: true }));
    const first = offered.find((one) => !chosen.includes(one));
    return first ? [first] : undefined;
  };
}

export interface TagFieldProps {
  name: string;
  label: string;
  help?: string;
  /** How many it takes. Without this, any number. */
  count?: Range;
  /** Refuses a tag that does not exist, and so completes the start of one that does. */
  existingOnly?: boolean;
  /** A further rule, which gives the message for a list that breaks it. */
  check?: (slugs: string[]) => string | undefined;
  /** Offers to create a tag that was typed and does not exist. `add` puts it in the field. */
  onCreate?: (request: { typed: string; add: (slug: string) => void }) => void;
}

/** Holds a list of slugs. Its chips show which are new, and what a synonym stands for. */
export function TagField({ name, label, help, count, existingOnly, check, onCreate }: TagFieldProps): ReactNode {
  const t = useTranslate();
  const chosen = (useFormValues<Record<string, string[]>>()[name] ?? []).filter(isValid).slice(-MOST_LOOKED_UP);
  const { currentData: known, refetch } = pickersApi.useNamedTagsQuery(
    { tags: chosen.join() },
    { skip: chosen.length === 0, refetchOnMountOrArgChange: true },
  );
  const isUnknown = (slug: string, among = known): boolean =>
    among !== undefined && chosen.includes(slug) && !slugsOf(among).includes(slug);

  const field = useField<string[]>(name, async (slugs) => {
    const wrong = slugs.find((slug) => !isValid(slug));
    if (wrong) return t('pickers.invalid_tag', { tag: wrong, max: LIMITS.tagName.max });
    // Someone may have created it since it was looked up.
    const latest = existingOnly && slugs.some((slug) => isUnknown(slug)) ? (await refetch()).data : undefined;
    const unknown = latest && slugs.find((slug) => isUnknown(slug, latest));
    if (unknown) return t('pickers.unknown_tag', { tag: unknown });
    if (count?.max === 1 && slugs.length !== 1) return t('pickers.one_tag');
    return count && (slugs.length < count.min || slugs.length > count.max)
      ? t('pickers.tag_count', { ...count })
      : check?.(slugs);
  });
  const chips = useChips(field, tagSlugOf, useTagResolver(field.value, existingOnly));
  const typed = chips.typed.slice(0, LIMITS.tagName.max);
  const { currentData: offered } = pickersApi.useTagSuggestionsQuery(
    { tag: typed },
    { skip: !chips.open, refetchOnMountOrArgChange: true },
  );

  const options = (offered ?? [])
    .filter((tag) => !field.value.includes(tag.slug_name))
    .map((tag): Suggestion => ({
      key: tag.tag_id,
      content: <TagOption tag={tag} />,
      onPick: () => chips.add(tag.slug_name),
    }));
  const slug = tagSlugOf(chips.typed);
  const goesOn = ({ slug_name: other }: TagBrief): boolean =>
    other !== slug && foldText(other).startsWith(foldText(slug));
  // A suggestion that does not start like this was reached through a synonym or a name, so this one may exist.
  if (onCreate && isValid(slug) && offered?.every(goesOn)) {
    const content = (
      <>
        <Plus size={16} aria-hidden />
        {t('pickers.create', { tag: slug })}
      </>
    );
    options.push({
      key: 'create',
      content,
      onPick: () => (chips.type(''), onCreate({ typed: typed.trim(), add: chips.add })),
    });
  }

  const describe = (value: string): string => {
    if (chips.pending.includes(value)) return value;
    const tag = known?.find((one) => one.slug_name === value);
    if (!tag) return isUnknown(value) ? t(existingOnly ? 'pickers.no_tag' : 'pickers.new_tag', { tag: value }) : value;
    return tag.main_tag_slug_name ? `${tag.display_name} → ${tag.main_tag_slug_name}` : tag.display_name;
  };
  const missing = existingOnly && field.value.find((value) => isUnknown(value) && !chips.pending.includes(value));
  const problem = missing ? t('pickers.unknown_tag', { tag: missing }) : undefined;
  return <ChipsField chips={chips} label={label} help={help} problem={problem} options={options} describe={describe} />;
}
