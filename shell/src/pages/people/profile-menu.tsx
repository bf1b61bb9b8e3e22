import type { UserProfile } from '@askloom/sdk/contract';
import { Menu, useNavigate, useTranslate, useUser, type MenuItem } from '@askloom/sdk/ui';
import { Ellipsis } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isStaff } from '../../runtime/guards';
import { useRemoveSpammer } from '../../shared/moderation/use-decide';
import { FlagDialog } from '../../shared/moderation/reason-dialogs';
import { useCommands } from '../../plugins/commands/use-commands';

/** What one member can do about another, and plugins' commands. */
export function ProfileMenu({ user }: { user: UserProfile }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const viewer = useUser();
  const remove = useRemoveSpammer();
  const [flagging, setFlagging] = useState(false);
  const offered = useCommands({ type: 'member', id: user.id, commands: user.commands });
  if (viewer?.status !== 'normal') return null;

  const removeAndLeave = async (): Promise<void> => {
    if (await remove(user).catch(() => false)) navigate('/users', { replace: true });
  };
  const items: MenuItem[] = [...offered.items];
  const isOther = viewer.id !== user.id;
  if (isOther) items.push({ label: t('flag.title.user'), onSelect: () => setFlagging(true) });
  if (isOther && isStaff(viewer))
    items.push({ label: t('review.verdict.spammer'), destructive: true, onSelect: () => void removeAndLeave() });

  return (
    <>
      {items.length > 0 && (
        <Menu label={t('profile.more')} items={items} busy={offered.isBusy}>
          <Ellipsis size={18} aria-hidden />
        </Menu>
      )}
      {offered.running}
      {flagging && <FlagDialog type="user" id={user.id} onClose={() => setFlagging(false)} />}
    </>
  );
}
