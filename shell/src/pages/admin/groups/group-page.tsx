import { groupPath, type ManagedGroup } from '@askloom/sdk/contract';
import { Button, Link, Muted, Row, Stack, useNavigate, useNotices, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useParams } from '../../../runtime/route';
import { usePage } from '../../../runtime/use-page';
import { GroupMembers } from '../../../shared/groups/group-members';
import { GroupSpaces } from '../../../shared/groups/group-spaces';
import { ErrorPage } from '../../../ui/error-page';
import { Loaded } from '../../../ui/loaded';
import { Section } from '../../../ui/section';
import { accessApi, NEW } from '../access-api';
import { FRESH } from '../admin-api';
import { Narrow } from '../settings/settings-page';
import { GroupForm } from './group-form';
import { useGrantedSpaces } from './use-granted-spaces';

function DeleteButton({ group: { id, name } }: { group: ManagedGroup }): ReactNode {
  const t = useTranslate();
  const spacesOf = useGrantedSpaces();
  const navigate = useNavigate();
  const { ask, toast } = useNotices();
  const [remove, { isLoading }] = accessApi.useDeleteGroupMutation();

  const confirmAndRemove = async (): Promise<void> => {
    const losing = await spacesOf(id);
    const names = losing.map((space) => space.name).join(t('spaces.audience.comma'));
    const message = t(losing.length > 0 ? 'admin.groups.delete.spaces' : 'admin.groups.delete.no_spaces', { names });
    const [title, action] = [t('admin.groups.delete.title', { name }), t('admin.groups.delete.action')];
    if (!(await ask({ title, message, action, destructive: true }))) return;
    await remove({ id }).unwrap();
    toast(t('admin.groups.delete.done', { name }));
    navigate('/admin/groups', { replace: true });
  };
  // The shell has shown any failure.
  return (
    <Button busy={isLoading} onClick={() => void Promise.allSettled([confirmAndRemove()])}>
      {t('admin.groups.delete.action')}
    </Button>
  );
}

/** `children` is the form. */
function Editor({ group, children }: { group?: ManagedGroup; children: ReactNode }): ReactNode {
  const t = useTranslate();
  const title = group?.name ?? t('admin.groups.new');
  usePage(title);
  if (!group)
    return (
      <Narrow>
        <h1>{title}</h1>
        {children}
      </Narrow>
    );
  return (
    <Narrow $gap={5}>
      <Row $spread>
        <Stack $gap={1}>
          <h1 dir="auto">{title}</h1>
          <Muted>
            <Link to={groupPath(group.handle)}>
              <bdi>@{group.handle}</bdi>
            </Link>
          </Muted>
        </Stack>
        <DeleteButton group={group} />
      </Row>
      <GroupSpaces groupId={group.id} />
      <GroupMembers group={group} canManage />
      <Section title={t('admin.settings')}>{children}</Section>
    </Narrow>
  );
}

export function GroupPage(): ReactNode {
  const { id } = useParams();
  const query = accessApi.useAllGroupsQuery(undefined, FRESH);
  return (
    <Loaded query={query}>
      {({ list, providers }) => {
        const group = list.find((one) => one.id === id && !one.is_built_in);
        if (!group && id !== NEW) return <ErrorPage status={404} />;
        return (
          <Editor key={id} group={group}>
            <GroupForm group={group} providers={providers} reread={query.refetch} />
          </Editor>
        );
      }}
    </Loaded>
  );
}
