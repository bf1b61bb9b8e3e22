import type { ManagedUser } from '@askloom/sdk/contract';
import { Alert, Button, CheckboxField, Dialog, Input, RadioField, Row, Stack } from '@askloom/sdk/ui';
import { useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../../../ui/loaded';
import { FormDialog } from '../../../ui/form-dialog';
import { adminApi } from '../admin-api';

export interface UserDialogProps {
  user: ManagedUser;
  onClose: () => void;
}

export function RoleDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [setRole] = adminApi.useSetRoleMutation();
  const save = async (values: Pick<ManagedUser, 'role_id'>): Promise<void> => {
    await setRole({ ...values, user_id: user.user_id }).unwrap();
    toast(t('admin.saved'));
  };
  return (
    <FormDialog
      title={t('admin.users.role.title', { name: user.display_name })}
      action={t('admin.save')}
      initial={{ role_id: user.role_id }}
      onSubmit={save}
      onClose={onClose}
    >
      <Loaded query={adminApi.useRolesQuery()} part>
        {(roles) => (
          <RadioField
            name="role_id"
            label={t('admin.users.columns.role')}
            help={t('admin.users.role.help')}
            options={roles.map(({ id, name, description }) => ({ value: id, label: name, help: description }))}
            autoFocus
          />
        )}
      </Loaded>
    </FormDialog>
  );
}

export function DeleteDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [setStatus] = adminApi.useSetStatusMutation();
  const remove = async (values: { remove_all_content: boolean }): Promise<void> => {
    await setStatus({ ...values, user_id: user.user_id, status: 'deleted' }).unwrap();
    toast(t('admin.users.deleted.done', { name: user.display_name }));
  };
  return (
    <FormDialog
      title={t('admin.users.deleted.title', { name: user.display_name })}
      action={t('admin.users.deleted.action')}
      destructive
      initial={{ remove_all_content: false }}
      onSubmit={remove}
      onClose={onClose}
    >
      <p>{t('admin.users.deleted.message')}</p>
      <CheckboxField name="remove_all_content" label={t('admin.users.deleted.content')} />
    </FormDialog>
  );
}

export function ActivationDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [makeLink, { data: link, isLoading: making }] = adminApi.useMakeActivationLinkMutation();
  const [mailLink, { isLoading: mailing }] = adminApi.useMailActivationLinkMutation();
  const { can_send_mail: canSendMail } = useSiteInfo();
  const input = { user_id: user.user_id };
  const send = async (): Promise<void> => {
    if ((await mailLink(input)).error) return;
    onClose();
    toast(t('admin.users.link.sent'));
  };

  return (
    <Dialog title={t('admin.users.link.title', { name: user.display_name })} onClose={onClose}>
      <Stack>
        <p>{t('admin.users.link.message', { email: user.e_mail })}</p>
        {!canSendMail && <Alert>{t('admin.users.link.no_mail')}</Alert>}
        {link && (
          <Input
            key={link.activation_url}
            readOnly
            autoFocus
            aria-label={t('admin.users.link.action')}
            value={link.activation_url}
            onFocus={({ target }) => target.select()}
          />
        )}
        <Row>
          <Button busy={making} onClick={() => void makeLink(input)}>
            {t('admin.users.link.show')}
          </Button>
          {canSendMail && (
            <Button variant="primary" busy={mailing} onClick={() => void send()}>
              {t('admin.users.link.send')}
            </Button>
          )}
        </Row>
      </Stack>
    </Dialog>
  );
}
