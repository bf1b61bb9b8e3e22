import { BUILT_IN_GROUPS, type Space } from '@askloom/sdk/contract';
import { useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { Globe, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

const Line = styled.span`
  display: flex;
  gap: var(--space-2);

  svg {
    block-size: 1lh;
  }
`;

export interface AudienceProps {
  space: Pick<Space, 'is_restricted' | 'readers'>;
  /** What they can read. */
  of: 'space' | 'question' | 'article' | 'answer' | 'thread';
}

/** Says who can read. */
export function Audience({ space: { is_restricted: isRestricted, readers }, of }: AudienceProps): ReactNode {
  const t = useTranslate();
  const anyone = useSiteInfo().login.login_required ? 'members' : 'everyone';
  const hasAllMembers = readers.some(({ id }) => id === String(BUILT_IN_GROUPS.members));
  const some = hasAllMembers ? 'members' : readers.length > 0 ? 'groups' : 'admins';
  const open = readers.filter(({ joining }) => some === 'groups' && isRestricted && joining === 'open');
  const namesOf = (groups: typeof readers): string => groups.map(({ name }) => name).join(t('spaces.audience.comma'));
  const Icon = isRestricted ? Lock : Globe;
  return (
    <Line data-audience>
      <Icon size={14} aria-hidden />
      {t(`spaces.audience.${isRestricted ? some : anyone}`, {
        what: t(`spaces.audience.of.${of}`),
        groups: namesOf(readers),
      })}
      {open.length > 0 && ` ${t('spaces.audience.open', { groups: namesOf(open) })}`}
    </Line>
  );
}
