import { useNavigate, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { PATHS } from '../../app/paths';

/** Returns a check for before an action: whether the viewer may act, and if not, leads them to what they lack. */
export function useMemberCheck(): () => boolean {
  const t = useTranslate();
  const user = useUser();
  const navigate = useNavigate();
  const { ask } = useNotices();

  return () => {
    if (user?.status === 'normal') return true;
    if (user) navigate(user.status === 'suspended' ? PATHS.suspended : PATHS.inactive);
    else {
      const question = { title: t('auth.needed.title'), message: t('auth.needed.message'), action: t('auth.log_in') };
      void ask(question).then((agreed) => agreed && navigate(PATHS.login));
    }
    return false;
  };
}
