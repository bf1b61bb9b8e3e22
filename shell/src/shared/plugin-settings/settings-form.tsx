import { routeOf, type PluginField, type SettingValues } from '@askloom/sdk/contract';
import {
  Alert,
  Button,
  Field,
  fieldErrorsOf,
  Form,
  isFailure,
  Muted,
  Stack,
  SubmitButton,
  useCall,
  useField,
  useNotices,
  useTranslate,
  type CallRoute,
  type FormControls,
} from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { AskBeforeLeaving } from '../../runtime/ask-before-leaving';
import { Loaded } from '../../ui/loaded';
import { CONTROLS } from './controls';
import { GroupList, GroupProblems, valuesOf, type GroupProblem } from './group-list';

const API_PREFIX = routeOf('GET ').path;

const Lines = styled.p`
  white-space: pre-line;
  overflow-wrap: anywhere;
`;

const Legend = styled.div`
  &:not(:first-child) {
    margin-block-start: var(--space-4);
  }
  h3 {
    margin-block-end: var(--space-2);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
`;

function ActionButton({
  field: {
    title,
    description,
    ui_options: { action },
  },
}: {
  field: PluginField;
}): ReactNode {
  const t = useTranslate();
  const call = useCall() as CallRoute;
  const { toast } = useNotices();
  const [busy, setBusy] = useState(false);
  // It stays on the page, since it may list several things to put right.
  const [failure, setFailure] = useState<string>();

  const run = async (): Promise<void> => {
    setBusy(true);
    setFailure(undefined);
    try {
      const data = await call<{ message?: string } | null>(
        `${action?.method} ${action?.url.slice(API_PREFIX.length)}`,
        {},
        { quiet: true },
      );
      toast(String(data?.message ?? t('plugin_settings.done')));
    } catch (error) {
      if (!isFailure(error)) throw error;
      setFailure(error.reason === 'base.not_found' ? t('plugin_settings.enable_first') : error.msg);
    } finally {
      setBusy(false);
    }
  };
  return (
    <Stack $gap={1}>
      <Button busy={busy} onClick={() => void run()}>
        {title}
      </Button>
      <Muted>{description || t('plugin_settings.uses_saved')}</Muted>
      {failure && (
        <Alert tone="danger">
          <Lines>{failure}</Lines>
        </Alert>
      )}
    </Stack>
  );
}

function ValueField({ field }: { field: PluginField }): ReactNode {
  const t = useTranslate();
  const state = useField<unknown>(field.name, (value) =>
    field.required && value === '' ? t('kit.form.required') : undefined,
  );
  const Control = field.item_fields ? GroupList : CONTROLS[field.type];
  const help =
    field.description ||
    (field.type === 'textarea' &&
      !field.item_fields &&
      Array.isArray(field.value) &&
      t('plugin_settings.one_per_line'));
  return (
    <Field
      field={state}
      label={field.title}
      help={[help, field.required && t('plugin_settings.required')].filter(Boolean).join(' ')}
    >
      {Control && <Control field={field} value={state.value} onChange={state.setValue} attributes={state.control} />}
    </Field>
  );
}

function AnyField({ field }: { field: PluginField }): ReactNode {
  if (field.type === 'button') return <ActionButton field={field} />;
  if (field.type !== 'legend') return <ValueField field={field} />;
  return (
    <Legend>
      <h3>{field.title}</h3>
      {field.description && <Muted as="p">{field.description}</Muted>}
    </Legend>
  );
}

const valueAt = (values: SettingValues, path: string): unknown =>
  path.split('.').reduce<unknown>((outer, key) => (outer as SettingValues | undefined)?.[key], values);

type Config = { config_fields: PluginField[] };

interface SettingsFormProps {
  query: { currentData?: Config; error?: unknown; isFetching: boolean; refetch: () => { unwrap(): Promise<Config> } };
  save: (values: SettingValues) => { unwrap(): Promise<unknown> };
}

/** The form that a plugin's schema gives, for the site's settings and for a member's. */
export function SettingsForm({ query, save }: SettingsFormProps): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [problems, setProblems] = useState<GroupProblem[]>([]);

  const submit = async (values: SettingValues, form: FormControls<SettingValues>): Promise<void> => {
    setProblems([]);
    try {
      await save(values).unwrap();
    } catch (error) {
      if (!isFailure(error)) throw error;
      const errors = fieldErrorsOf(error);
      const inner = errors.filter(({ error_field: path }) => path.includes('.'));
      setProblems(
        inner.map(({ error_field: path, error_msg: message }) => ({ path, message, value: valueAt(values, path) })),
      );
      if (inner.length === 0) throw error;
      throw Object.assign(new Error(error.msg), error, { data: errors.filter((one) => !inner.includes(one)) });
    }
    // Read back, so that the secrets are masked again.
    form.reset(valuesOf((await query.refetch().unwrap()).config_fields));
    toast(t('admin.saved'));
  };
  return (
    <Loaded query={query} part>
      {({ config_fields: fields }) => (
        <Form key={JSON.stringify(fields)} initial={valuesOf(fields)} onSubmit={submit}>
          <AskBeforeLeaving />
          <GroupProblems.Provider value={problems}>
            {fields.map((field) => (
              <AnyField key={field.name} field={field} />
            ))}
          </GroupProblems.Provider>
          <SubmitButton>{t('admin.save')}</SubmitButton>
        </Form>
      )}
    </Loaded>
  );
}
