import { Button, CheckboxField, Form, Row, SubmitButton, TextAreaField, useCall } from '@askloom/sdk/ui';
import { type FormControls, useFormValues, useNotices, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { WideDialog } from '../../../ui/form-dialog';
import { adminApi } from '../admin-api';
import { type AddressLine, AddressesPreview, isInDoubt } from './addresses-preview';
import { MergePreviewDialog, type MergePair } from './merge-dialog';

interface Values {
  pasted: string;
  send_links: boolean;
  /** By the place of a line in the preview. */
  chosen: (string | undefined)[];
}

const INITIAL: Values = { pasted: '', send_links: false, chosen: [] };

function addressesIn(lines: AddressLine[], chosen: Values['chosen']): { user_id: string; email: string }[] {
  return lines.flatMap(({ outcome, members, email }, index) => {
    const meant = outcome === 'ready' ? members[0] : members.find(({ user_id: id }) => id === chosen[index]);
    return meant ? { user_id: meant.user_id, email } : [];
  });
}

function Checked({
  lines,
  onBack,
  onMerged,
}: {
  lines: AddressLine[];
  onBack: () => void;
  onMerged: (pasted: string) => void;
}): ReactNode {
  const t = useTranslate();
  const { can_send_mail: canSendMail, login } = useSiteInfo();
  const { pasted, chosen } = useFormValues<Values>();
  const [pair, setPair] = useState<MergePair>();
  const count = addressesIn(lines, chosen).length;
  return (
    <>
      <AddressesPreview lines={lines} onMerge={setPair} />
      {canSendMail && login.allow_password_login && (
        <CheckboxField
          name="send_links"
          label={t('admin.users.addresses.send')}
          help={t('admin.users.addresses.send_help')}
        />
      )}
      <Row>
        <Button onClick={onBack}>{t('admin.users.add.back')}</Button>
        <SubmitButton disabled={count === 0}>{t('admin.users.addresses.action', { count })}</SubmitButton>
      </Row>
      {pair && <MergePreviewDialog pair={pair} onClose={() => setPair(undefined)} onMerged={() => onMerged(pasted)} />}
    </>
  );
}

export function AddressesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const { toast } = useNotices();
  const [give] = adminApi.useGiveAddressesMutation();
  const [lines, setLines] = useState<AddressLine[]>();
  const check = (pasted: string): Promise<AddressLine[]> => call('POST admin/users/addresses/preview', { pasted });

  const submit = async (values: Values, { reset }: FormControls<Values>): Promise<void> => {
    if (lines) {
      const addresses = addressesIn(lines, values.chosen);
      const { given } = await give({ addresses, send_links: values.send_links }).unwrap();
      toast(t('admin.users.addresses.done', { count: given }));
    }
    const checked = await check(values.pasted);
    // It stays open for the lines that are left.
    if (lines && !checked.some(isInDoubt)) return onClose();
    reset({ ...values, chosen: [] });
    setLines(checked);
  };

  return (
    <WideDialog title={t('admin.users.addresses.title')} onClose={onClose}>
      <Form initial={INITIAL} onSubmit={submit}>
        {lines ? (
          <Checked
            lines={lines}
            onBack={() => setLines(undefined)}
            onMerged={(pasted) => void check(pasted).then(setLines, () => setLines(undefined))}
          />
        ) : (
          <>
            <TextAreaField
              name="pasted"
              label={t('admin.users.addresses.label')}
              help={t('admin.users.addresses.help')}
              rows={10}
              required
              autoFocus
              spellCheck={false}
              wrap="off"
            />
            <Row>
              <SubmitButton>{t('admin.users.add.preview')}</SubmitButton>
            </Row>
          </>
        )}
      </Form>
    </WideDialog>
  );
}
