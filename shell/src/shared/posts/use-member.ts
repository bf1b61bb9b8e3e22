import { useAddress, useNavigate, useUser } from '@askloom/sdk/ui';
import { PATHS } from '../../runtime/paths';
import { session } from '../../runtime/session';
import { useAppDispatch } from '../../runtime/store';

/** Returns a check for before an action: whether the viewer may act, and if not, leads them to what they lack. */
export function useMemberCheck(): () => boolean {
  const user = useUser();
  const navigate = useNavigate();
  const dispatch = useAppDispatch();
  const { path } = useAddress();
  return () => {
    if (user?.status === 'normal') return true;
    if (user) navigate(user.status === 'suspended' ? PATHS.suspended : PATHS.inactive);
    else dispatch(session.actions.loginAsked(path));
    return false;
  };
}
