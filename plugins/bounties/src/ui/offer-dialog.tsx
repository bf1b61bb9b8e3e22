import {
  Button,
  type CommandProps,
  Form,
  Row,
  SubmitButton,
  TextField,
  usePublicSettings,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { Settings } from '../settings';

export function OfferDialog({ run, close }: CommandProps): ReactNode {
  const t = useTranslate();
  const { min_amount: min, max_amount: max, days, min_score: score } = usePublicSettings<Settings>() as Settings;
  return (
    <Form initial={{ amount: String(min) }} onSubmit={({ amount }) => run({ amount: Number(amount) })}>
      <TextField
        name="amount"
        label={t('offer.amount')}
        help={t('offer.help', { min, max })}
        range={{ min, max }}
        required
      />
      <p>{t('offer.terms', { count: days, score })}</p>
      <Row>
        <Button onClick={close}>{t('offer.close')}</Button>
        <SubmitButton>{t('offer.submit')}</SubmitButton>
      </Row>
    </Form>
  );
}
