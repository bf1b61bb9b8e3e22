import type { ManagedUser } from '@askloom/sdk/contract';
import { Alert, Button, CheckboxField, Dialog, Form, Input, RadioField, Row, Stack } from '@askloom/sdk/ui';
import { SubmitButton, useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../../errors/loaded';
import { adminApi } from '../admin-api';

export interface UserDialogProps {
  user: ManagedUser;
  onClose: () => void;
}

/** Makes a submit handler that, once the call has succeeded, says so and closes the dialog. */
function useFinish(onClose: () => void): (call: { unwrap(): Promise<unknown> }, message: string) => Promise<void> {
  const { toast } = useNotices();
  return async (call, message) => {
    await call.unwrap();
    onClose();
    toast(message);
  };
}

export function RoleDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const finish = useFinish(onClose);
  const [setRole] = adminApi.useSetRoleMutation();
  return (
    <Dialog title={t('admin.users.role.title', { name: user.display_name })} onClose={onClose}>
      <Loaded query={adminApi.useRolesQuery()} part>
        {(roles) => (
          <Form
            initial={{ role_id: user.role_id }}
            onSubmit={(values) => finish(setRole({ ...values, user_id: user.user_id }), t('admin.saved'))}
          >
            <RadioField
              name="role_id"
              label={t('admin.users.columns.role')}
              help={t('admin.users.role.help')}
              options={roles.map(({ id, name, description }) => ({ value: id, label: name, help: description }))}
            />
            <SubmitButton>{t('admin.save')}</SubmitButton>
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}

export function DeleteDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const finish = useFinish(onClose);
  const [setStatus] = adminApi.useSetStatusMutation();
  const remove = (values: { remove_all_content: boolean }): Promise<void> =>
    finish(
      setStatus({ ...values, user_id: user.user_id, status: 'deleted' }),
      t('admin.users.deleted.done', { name: user.display_name }),
    );
  return (
    <Dialog title={t('admin.users.deleted.title', { name: user.display_name })} onClose={onClose}>
      <Form initial={{ remove_all_content: false }} onSubmit={remove}>
        <p>{t('admin.users.deleted.message')}</p>
        <CheckboxField name="remove_all_content" label={t('admin.users.deleted.content')} />
        <SubmitButton variant="danger">{t('admin.users.deleted.action')}</SubmitButton>
      </Form>
    </Dialog>
  );
}

export function ActivationDialog({ user, onClose }: UserDialogProps): ReactNode {
  const t = useTranslate();
  const finish = useFinish(onClose);
  const [makeLink, { data: link, isLoading: making }] = adminApi.useMakeActivationLinkMutation();
  const [mailLink, { isLoading: mailing }] = adminApi.useMailActivationLinkMutation();
  const { can_send_mail: canSendMail } = useSiteInfo();
  const input = { user_id: user.user_id };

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
            <Button
              variant="primary"
              busy={mailing}
              onClick={() => void finish(mailLink(input), t('admin.users.link.sent')).catch(() => undefined)}
            >
              {t('admin.users.link.send')}
            </Button>
          )}
        </Row>
      </Stack>
    </Dialog>
  );
}
