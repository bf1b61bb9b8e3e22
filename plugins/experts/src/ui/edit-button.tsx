import { ROLE_IDS, ROLE_LIMITS, type RoleAssignment } from '@askloom/sdk/contract';
import { Button, Dialog, Form, type Picked, PickerField, Row, SubmitButton } from '@askloom/sdk/ui';
import { useNotices, useRefresh, useRouteCall, useTranslate, useUser } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';

export type Scope = RoleAssignment['scope'];

interface Editing {
  /** Without one, the dialog asks for it, and only adds. */
  scope?: Scope;
  assignment?: RoleAssignment;
}

export function useIsStaff(): boolean {
  const role = useUser()?.role_id;
  return role === ROLE_IDS.admin || role === ROLE_IDS.moderator;
}

const holdersOf = ({ members, groups }: RoleAssignment): Picked[] => [
  ...members.map(({ id, username, display_name: name }) => ({
    type: 'member' as const,
    id: +id,
    slug: username,
    name,
  })),
  ...groups.map(({ id, handle, name }) => ({ type: 'group' as const, id: +id, slug: handle, name })),
];

const without = (all: Picked[], others: Picked[]): Picked[] =>
  all.filter((one) => !others.some(({ type, id }) => type === one.type && id === one.id));

function ExpertsDialog({ scope, assignment, onClose }: Editing & { onClose: () => void }): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const refresh = useRefresh();
  const { toast } = useNotices();
  const isStaff = useIsStaff();
  const [before] = useState(() => (assignment ? holdersOf(assignment) : []));

  const save = async ({ scope: [picked], add: now }: Record<'scope' | 'add', Picked[]>): Promise<void> => {
    await call('PATCH experts', { scope: scope ?? picked, add: without(now, before), remove: without(before, now) });
    toast(t('dialog.saved'), 'success');
    refresh();
    onClose();
  };
  return (
    <Dialog title={scope ? t('dialog.title', { name: scope.name }) : t('dialog.add')} onClose={onClose}>
      <Form initial={{ scope: [] as Picked[], add: before }} onSubmit={save}>
        <p>{t('dialog.lead')}</p>
        {!scope && (
          <PickerField
            name="scope"
            label={t('dialog.scope')}
            types={isStaff ? ['tag', 'space'] : ['space']}
            max={1}
            required
          />
        )}
        <PickerField
          name="add"
          label={t('dialog.holders')}
          types={['member', 'group']}
          max={ROLE_LIMITS.perScope}
          required={!assignment}
          readersOf={scope?.type === 'space' ? scope.slug : undefined}
        />
        <Row>
          <Button onClick={onClose}>{t('dialog.cancel')}</Button>
          <SubmitButton>{t('dialog.save')}</SubmitButton>
        </Row>
      </Form>
    </Dialog>
  );
}

export function EditButton(editing: Editing): ReactNode {
  const t = useTranslate();
  const [isOpen, setOpen] = useState(false);
  const { scope, assignment } = editing;
  const label = t(assignment ? 'dialog.change' : 'dialog.add');
  return (
    <>
      <Button
        variant={scope ? 'secondary' : 'primary'}
        aria-label={scope && `${label}: ${scope.name}`}
        onClick={() => setOpen(true)}
      >
        {label}
      </Button>
      {isOpen && createPortal(<ExpertsDialog {...editing} onClose={() => setOpen(false)} />, document.body)}
    </>
  );
}
