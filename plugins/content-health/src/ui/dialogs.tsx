import {
  Button,
  type CommandProps,
  Form,
  type Picked,
  PickerField,
  Row,
  SubmitButton,
  TextAreaField,
  TextField,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

export type DialogProps = Pick<CommandProps, 'run' | 'close'>;

const LENGTH = { min: 1, max: 500 };

function Buttons({ label, close }: { label: string; close: () => void }): ReactNode {
  return (
    <Row>
      <Button onClick={close}>{useTranslate()('cancel')}</Button>
      <SubmitButton>{label}</SubmitButton>
    </Row>
  );
}

export function OutdatedDialog({ run, close }: DialogProps): ReactNode {
  const t = useTranslate();
  return (
    <Form initial={{ note: '' }} onSubmit={run}>
      <TextAreaField name="note" label={t('outdated.note')} help={t('outdated.help')} length={LENGTH} />
      <Buttons label={t('outdated.submit')} close={close} />
    </Form>
  );
}

export function ReassignDialog({ run, close }: DialogProps): ReactNode {
  const t = useTranslate();
  return (
    <Form
      initial={{ owner_id: [] as Picked[] }}
      onSubmit={({ owner_id: [owner] }) => run({ owner_id: owner?.id ?? 0 })}
    >
      <p>{t('reassign.lead')}</p>
      <PickerField name="owner_id" label={t('reassign.owner')} help={t('reassign.help')} types={['member']} max={1} />
      <Buttons label={t('reassign.submit')} close={close} />
    </Form>
  );
}

export function ObsoleteDialog({ run, close }: DialogProps): ReactNode {
  const t = useTranslate();
  return (
    <Form initial={{ reason: '' }} onSubmit={run}>
      <TextField name="reason" label={t('obsolete.reason')} help={t('obsolete.help')} length={LENGTH} required />
      <Buttons label={t('obsolete.submit')} close={close} />
    </Form>
  );
}
