import type { PluginQuotas } from '@askloom/sdk/contract';
import { Form, SubmitButton, TextField, useNotices, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Loaded } from '../../../ui/loaded';
import { useLocale } from '../../../ui/time';
import { pluginsApi } from './plugins-api';
import { LIVE } from './polling';

const NAMES = ['documents', 'jobs', 'megabytes'] as const;
const RANGE = { min: 1, max: 1_000_000_000 };

type Values<Value> = Record<keyof PluginQuotas, Value>;

const converted = <From, To>(values: Values<From>, convert: (value: From) => To): Values<To> =>
  Object.fromEntries(NAMES.map((name) => [name, convert(values[name])])) as Values<To>;

export function Quotas({ slug }: { slug: string }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const { toast } = useNotices();
  const [save] = pluginsApi.useSaveQuotasMutation();

  const submit = async (values: Values<string>): Promise<void> => {
    await save({ plugin_slug_name: slug, ...converted(values, Number) }).unwrap();
    toast(t('admin.saved'));
  };
  return (
    <Loaded query={pluginsApi.useQuotasQuery({ plugin_slug_name: slug }, LIVE)} part>
      {({ quotas, used }) => (
        <Form key={JSON.stringify(quotas)} initial={converted(quotas, String)} onSubmit={submit}>
          <p>{t('admin.plugins.quotas.message')}</p>
          {NAMES.map((name) => (
            <TextField
              key={name}
              name={name}
              label={t(`admin.plugins.quotas.${name}`)}
              help={t('admin.plugins.quotas.used', { used: used[name].toLocaleString(locale) })}
              range={RANGE}
              required
            />
          ))}
          <SubmitButton>{t('admin.plugins.quotas.save')}</SubmitButton>
        </Form>
      )}
    </Loaded>
  );
}
