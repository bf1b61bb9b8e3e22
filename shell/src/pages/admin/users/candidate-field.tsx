import type { Candidate } from '@askloom/sdk/contract';
import { formatCount, formatDate, SelectField, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useLocale } from '../../../ui/time';

/** Says of a member what tells them from their namesakes. */
export function useDescribe(): (member: Candidate) => string {
  const t = useTranslate();
  const locale = useLocale();
  const zone = useSiteInfo().interface.time_zone;
  return ({ display_name: name, username, rank, created_at: at, is_staff: isStaff }) =>
    t(isStaff ? 'admin.users.candidate.staff' : 'admin.users.candidate.member', {
      name,
      username,
      rank: formatCount(rank, locale),
      date: formatDate(at, locale, zone),
    });
}

interface CandidateFieldProps {
  name: string;
  members: Candidate[];
  /** The choices that are no member. The first is the one at the start. */
  others: { value: string; label: string }[];
}

export function CandidateField({ name, members, others }: CandidateFieldProps): ReactNode {
  const t = useTranslate();
  const describe = useDescribe();
  const options = members.map((member) => ({ value: member.user_id, label: describe(member) }));
  return <SelectField name={name} label={t('admin.users.candidate.label')} options={[...others, ...options]} />;
}
