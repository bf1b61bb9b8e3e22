import { useUser } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { AdminNav } from './admin-nav/admin-nav';
import { useFocusOnSetting } from './admin-nav/use-focus-on-setting';
import { Frame, type Framed } from './frames';
import { SiteNav } from './side-nav';

export function AdminFrame(props: Framed): ReactNode {
  const user = useUser();
  const isRefused = user && !user.is_admin;
  useFocusOnSetting();
  return <Frame navigation={isRefused ? <SiteNav /> : <AdminNav />} {...props} />;
}
