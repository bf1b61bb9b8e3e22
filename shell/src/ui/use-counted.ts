import { formatCount, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useLocale } from './time';

/** Words a count, such as "12.3k views". The string has plural forms, and `{{shown}}` for the number. */
export function useCounted(): (key: string, count: number) => string {
  const t = useTranslate();
  const locale = useLocale();
  return (key, count) => t(key, { count, shown: formatCount(count, locale) });
}

/** The key that words the size of a list of questions, which holds articles too once the site has any. */
export function useThreadCountKey(): string {
  return useSiteInfo().has_articles ? 'questions.post_count' : 'questions.count';
}
