import type { ManagedUser } from '@askloom/sdk/contract';
import { Badge, formatDate, Muted, NARROW, useSiteInfo, useTranslate, type Tone } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useLocale } from '../../../ui/time';

const TONES: Record<ManagedUser['status'], Tone> = {
  normal: 'success',
  inactive: 'warning',
  suspended: 'danger',
  deleted: 'info',
};

const End = styled(Muted)`
  ${NARROW} {
    td & {
      max-inline-size: 11ch;
    }
  }
`;

export function UserStatusBadge({ user: { status, suspended_until: end } }: { user: ManagedUser }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const zone = useSiteInfo().interface.time_zone;
  return (
    <>
      <Badge $tone={TONES[status]}>{t(`admin.users.filters.${status}`)}</Badge>
      {end > 0 && <End as="p">{t('admin.users.suspended.until', { date: formatDate(end, locale, zone, true) })}</End>}
    </>
  );
}
