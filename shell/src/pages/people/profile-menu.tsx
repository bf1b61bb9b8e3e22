import type { UserProfile } from '@askloom/sdk/contract';
import { Menu, useNavigate, useTranslate, useUser, type MenuItem } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isStaff } from '../../runtime/guards';
import { useRemoveSpammer } from '../../shared/moderation/use-decide';
import { FlagDialog } from '../../shared/moderation/reason-dialogs';

/** What one member can do about another. */
export function ProfileMenu({ user }: { user: UserProfile }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const viewer = useUser();
  const remove = useRemoveSpammer();
  const [flagging, setFlagging] = useState(false);
  if (viewer?.status !== 'normal' || viewer.id === user.id) return null;

  const removeAndLeave = async (): Promise<void> => {
    if (await remove(user).catch(() => false)) navigate('/users', { replace: true });
  };
  const items: MenuItem[] = [{ label: t('flag.title.user'), onSelect: () => setFlagging(true) }];
  if (isStaff(viewer))
    items.push({ label: t('review.verdict.spammer'), destructive: true, onSelect: () => void removeAndLeave() });

  return (
    <>
      <Menu label={t('profile.more')} items={items}>
        <Ellipsis size={18} aria-hidden />
      </Menu>
      {flagging && <FlagDialog type="user" id={user.id} onClose={() => setFlagging(false)} />}
    </>
  );
}
