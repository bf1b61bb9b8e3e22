import type { ImportRun } from '@askloom/sdk/contract';
import {
  Button,
  Form,
  Row,
  SelectField,
  SubmitButton,
  TextField,
  useFormValues,
  useNotices,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useWithRecentLogin } from '../../../shared/account/log-in-again';
import { useTimeZones } from '../../../ui/use-time-zones';
import { importApi, type Importer } from './import-api';

type Options = ImportRun['options'];

function OptionField({
  option: { name, title, description, format },
  value,
}: {
  option: Importer['options'][number];
  value: string;
}): ReactNode {
  const t = useTranslate();
  const zonesWith = useTimeZones();
  const field = { name, label: title, help: description };
  if (format !== 'time-zone') return <TextField {...field} />;
  return (
    <SelectField {...field} options={[{ value: '', label: t('admin.import.not_set') }, ...zonesWith(value || 'UTC')]} />
  );
}

/** The options may change what a dry run finds, so changed ones are checked before they can be confirmed. */
const needsCheck = (run: ImportRun, options: Options): boolean =>
  !run.is_confirmed &&
  (run.status !== 'ready' ||
    Object.entries(options).some(([name, value]) => value.trim() !== (run.options[name] ?? '')));

function Submit({ run }: { run: ImportRun }): ReactNode {
  const t = useTranslate();
  const isCheck = needsCheck(run, useFormValues<Options>());
  return (
    <SubmitButton>
      {t(isCheck ? 'admin.import.check' : run.is_confirmed ? 'admin.import.resume' : 'admin.import.start')}
    </SubmitButton>
  );
}

export function DiscardButton({ run, onDone }: { run: ImportRun; onDone?: () => void }): ReactNode {
  const t = useTranslate();
  const { ask } = useNotices();
  const [discard, { isLoading }] = importApi.useDiscardImportMutation();
  const action = t(run.is_confirmed ? 'admin.import.stop' : 'admin.import.discard');
  const confirm = async (): Promise<void> => {
    const message = t(run.is_confirmed ? 'admin.import.confirm_stop' : 'admin.import.confirm_discard', {
      name: run.name,
    });
    if (!(await ask({ title: action, message, action, destructive: true }))) return;
    await discard({ id: run.id });
    onDone?.();
  };
  return (
    <Button busy={isLoading} onClick={() => void confirm()}>
      {action}
    </Button>
  );
}

/** `children` are further buttons. */
export function DecisionForm({
  run,
  importer,
  children,
}: {
  run: ImportRun;
  importer?: Importer;
  children: ReactNode;
}): ReactNode {
  const t = useTranslate();
  const { ask } = useNotices();
  const withRecentLogin = useWithRecentLogin();
  const [check] = importApi.useCheckImportMutation();
  const [start] = importApi.useStartImportMutation();
  const fields = importer?.options ?? [];

  const submit = async (options: Options): Promise<unknown> => {
    const order = { id: run.id, options };
    if (needsCheck(run, options)) return check(order).unwrap();
    const action = t('admin.import.start');
    const agrees =
      run.is_confirmed ||
      (await ask({ title: action, message: t('admin.import.confirm_start', { name: run.name }), action }));
    return agrees && withRecentLogin(() => start(order).unwrap());
  };
  return (
    <Form
      key={JSON.stringify(run.options)}
      initial={Object.fromEntries(fields.map(({ name }) => [name, run.options[name] ?? '']))}
      onSubmit={submit}
    >
      {fields.map((option) => (
        <OptionField key={option.name} option={option} value={run.options[option.name] ?? ''} />
      ))}
      <Row>
        <Submit run={run} />
        {children}
      </Row>
    </Form>
  );
}
