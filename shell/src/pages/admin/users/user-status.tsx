import type { ManagedUser } from '@askloom/sdk/contract';
import { Badge, formatDate, Link, Muted, NARROW, useSiteInfo, useTranslate, type Tone } from '@askloom/sdk/ui';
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

export function UserStatusBadge({ user }: { user: ManagedUser }): ReactNode {
  const { status, suspended_until: end, deletes_at: deletesAt } = user;
  const t = useTranslate();
  const locale = useLocale();
  const zone = useSiteInfo().interface.time_zone;
  return (
    <>
      <Badge $tone={TONES[status]}>
        {t(user.is_erased ? 'admin.users.erase.status' : `admin.users.filters.${status}`)}
      </Badge>
      {user.merged_into && (
        <End as="p">
          <Link to={`/admin/users/${user.merged_into}`}>{t('admin.users.merge.status')}</Link>
        </End>
      )}
      {deletesAt && <End as="p">{t('admin.users.erase.on', { date: formatDate(deletesAt, locale, zone) })}</End>}
      {end > 0 && <End as="p">{t('admin.users.suspended.until', { date: formatDate(end, locale, zone, true) })}</End>}
    </>
  );
}
