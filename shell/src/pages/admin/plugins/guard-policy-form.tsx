import type { GuardPolicy } from '@askloom/sdk/contract';
import { Form, RadioField, SubmitButton, TextField, useNotices, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { pluginsApi } from './plugins-api';

const DEADLINE_MS = { min: 100, max: 8000 };
const OUTCOMES = ['allow', 'refuse'] as const;

export function GuardPolicyForm({ slug, policy }: { slug: string; policy: GuardPolicy }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [save] = pluginsApi.useSaveGuardPolicyMutation();
  const initial = { ...policy, deadline_ms: String(policy.deadline_ms) };

  const submit = async (values: typeof initial): Promise<void> => {
    await save({ plugin_slug_name: slug, ...values, deadline_ms: Number(values.deadline_ms) }).unwrap();
    toast(t('admin.saved'));
  };
  return (
    <Form key={JSON.stringify(policy)} initial={initial} onSubmit={submit}>
      <p>{t('admin.plugins.guards.message')}</p>
      <TextField
        name="deadline_ms"
        label={t('admin.plugins.guards.deadline')}
        help={t('admin.plugins.guards.deadline_help', DEADLINE_MS)}
        range={DEADLINE_MS}
        required
      />
      <RadioField
        name="on_failure"
        label={t('admin.plugins.guards.on_failure')}
        options={OUTCOMES.map((value) => ({
          value,
          label: t(`admin.plugins.guards.${value}.label`),
          help: t(`admin.plugins.guards.${value}.help`),
        }))}
      />
      <SubmitButton>{t('admin.plugins.guards.save')}</SubmitButton>
    </Form>
  );
}
