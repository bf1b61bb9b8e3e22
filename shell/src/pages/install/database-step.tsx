import type { DatabaseInput } from '@askloom/sdk/contract';
import {
  Button,
  Form,
  RadioField,
  Row,
  SubmitButton,
  SelectField,
  TextAreaField,
  TextField,
  useFormValues,
  useTranslate,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { useInstallCall } from './install-call';

const TYPES = ['sqlite3', 'postgres'] as const;
const TLS_MODES = ['prefer', 'verify-full', 'verify-ca', 'require', 'disable'] as const;

export const DEFAULT_DATABASE: Required<DatabaseInput> = {
  db_type: 'sqlite3',
  db_file: 'askloom.db',
  db_host: 'localhost:5432',
  db_name: 'askloom',
  db_username: '',
  db_password: '',
  db_ssl_mode: 'prefer',
  db_ssl_ca: '',
};

const checksCertificate = ({ db_ssl_mode: mode }: DatabaseInput): boolean =>
  mode === 'verify-full' || mode === 'verify-ca';

function TlsFields(): ReactNode {
  const t = useTranslate();
  const database = useFormValues<DatabaseInput>();
  const mode = database.db_ssl_mode ?? DEFAULT_DATABASE.db_ssl_mode;
  return (
    <>
      <SelectField
        name="db_ssl_mode"
        label={t('install.database.db_ssl_mode')}
        help={t(`install.database.tls.${mode}.help`)}
        options={TLS_MODES.map((value) => ({ value, label: t(`install.database.tls.${value}.label`) }))}
      />
      {checksCertificate(database) && (
        <TextAreaField
          name="db_ssl_ca"
          label={t('install.database.db_ssl_ca')}
          help={t('install.database.ca_help')}
          placeholder="-----BEGIN CERTIFICATE-----"
          spellCheck={false}
          required={mode === 'verify-ca'}
        />
      )}
    </>
  );
}

function Details(): ReactNode {
  const t = useTranslate();
  const field = (name: string): { name: string; label: string } => ({ name, label: t(`install.database.${name}`) });
  if (useFormValues<DatabaseInput>().db_type === 'sqlite3') {
    return <TextField key="file" {...field('db_file')} help={t('install.database.file_help')} required />;
  }
  return (
    <>
      <TextField {...field('db_host')} required />
      <TextField {...field('db_name')} help={t('install.database.name_help')} required />
      <TextField {...field('db_username')} autoComplete="off" required />
      <TextField {...field('db_password')} type="password" autoComplete="new-password" />
      <TlsFields />
    </>
  );
}

export function DatabaseStep({
  initial,
  onBack,
  onDone,
}: {
  initial: DatabaseInput;
  onBack: () => void;
  onDone: (database: DatabaseInput) => void;
}): ReactNode {
  const t = useTranslate();
  const call = useInstallCall();
  const check = async (typed: DatabaseInput): Promise<void> => {
    // A certificate in a field that is hidden again would still be checked.
    const database = checksCertificate(typed) ? typed : { ...typed, db_ssl_ca: '' };
    await call('POST installation/db/check', database);
    onDone(database);
  };
  const options = TYPES.map((value) => ({
    value,
    label: t(`install.database.${value}.label`),
    help: t(`install.database.${value}.help`),
  }));
  return (
    <Form initial={initial} onSubmit={check}>
      <RadioField name="db_type" label={t('install.database.db_type')} options={options} />
      <Details />
      <Row>
        <Button onClick={onBack}>{t('install.back')}</Button>
        <SubmitButton>{t('install.next')}</SubmitButton>
      </Row>
    </Form>
  );
}
