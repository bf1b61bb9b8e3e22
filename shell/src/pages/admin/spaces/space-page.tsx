import { type ManagedSpace, spacePath } from '@askloom/sdk/contract';
import { Alert, Button, ButtonLink, Row, useNavigate, useNotices, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useParams } from '../../../runtime/route';
import { usePage } from '../../../runtime/use-page';
import { ErrorPage } from '../../../ui/error-page';
import { Loaded } from '../../../ui/loaded';
import { accessApi, NEW } from '../access-api';
import { FRESH } from '../admin-api';
import { Narrow } from '../settings/settings-page';
import { SpaceForm } from './space-form';

function DeleteButton({ space: { id, name } }: { space: ManagedSpace }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const { ask, toast } = useNotices();
  const [remove, { isLoading }] = accessApi.useDeleteSpaceMutation();
  const action = t('admin.spaces.delete.action');

  const confirmAndRemove = async (): Promise<void> => {
    const [title, message] = [t('admin.groups.delete.title', { name }), t('admin.spaces.delete.message')];
    if (!(await ask({ title, message, action, destructive: true })) || (await remove({ id })).error) return;
    toast(t('admin.groups.delete.done', { name }));
    navigate('/admin/spaces', { replace: true });
  };
  return (
    <Button busy={isLoading} onClick={() => void confirmAndRemove()}>
      {action}
    </Button>
  );
}

function Heading({ space }: { space?: ManagedSpace }): ReactNode {
  const t = useTranslate();
  const title = space?.name ?? t('admin.spaces.new');
  usePage(title);
  return (
    <>
      <Row $spread>
        <h1 dir="auto">{title}</h1>
        {space && (
          <Row>
            <ButtonLink to={spacePath(space.slug)}>{t('admin.spaces.visit')}</ButtonLink>
            {!space.is_default && !space.is_deleted && <DeleteButton space={space} />}
          </Row>
        )}
      </Row>
      {space?.is_deleted && <Alert tone="warning">{t('admin.spaces.deleted')}</Alert>}
    </>
  );
}

export function SpacePage(): ReactNode {
  const { id } = useParams();
  const spaces = accessApi.useAllSpacesQuery(undefined, FRESH);
  const groups = accessApi.useAllGroupsQuery(undefined, FRESH);
  return (
    <Loaded query={spaces}>
      {(all) => {
        const space = all.find((one) => one.id === id);
        if (!space && id !== NEW) return <ErrorPage status={404} />;
        return (
          <Narrow key={id}>
            <Heading space={space} />
            <Loaded query={groups} part>
              {({ list }) => <SpaceForm space={space} groups={list} reread={spaces.refetch} />}
            </Loaded>
          </Narrow>
        );
      }}
    </Loaded>
  );
}
