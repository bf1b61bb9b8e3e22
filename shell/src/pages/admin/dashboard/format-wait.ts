import type { Translate } from '@askloom/sdk/ui';

/** To the nearest minute, hour or day. */
export function formatWait(seconds: number, t: Translate): string {
  const [minutes = 0, hours = 0, days = 0] = [60, 3600, 86_400].map((unit) => Math.round(seconds / unit));
  if (minutes < 60) return t('kit.time.minutes', { count: Math.max(1, minutes) });
  return hours < 48 ? t('kit.time.hours', { count: hours }) : t('kit.time.days', { count: days });
}
