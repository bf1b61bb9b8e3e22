import type { DatabaseInput, Reply } from '@askloom/sdk/contract';
import { Alert, Button, isFailure, Skeleton, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { ENGLISH } from '../../runtime/i18n';
import { ConfigStep } from './config-step';
import { DatabaseStep, DEFAULT_DATABASE } from './database-step';
import { REACHED_AT, useInstallCall, type InstallCall } from './install-call';
import { LanguageStep } from './language-step';
import { Progress, type Step } from './progress';
import { SiteStep } from './site-step';

interface InstallState {
  languages: Reply<'GET installation/language/options'>;
  /** A database has been chosen already, so that its two steps are skipped. */
  configured: boolean;
  /** What keeps the wizard from going on. */
  denialReason?: string;
}

async function survey(call: InstallCall, t: (key: string) => string): Promise<InstallState> {
  try {
    const [languages, found] = await Promise.all([
      call('GET installation/language/options'),
      call('POST installation/config-file/check'),
    ]);
    const unreachable = found.config_file_exist && !found.db_connection_success;
    const denialReason = found.db_table_exist
      ? t('install.already_installed')
      : unreachable
        ? t('install.unreachable')
        : undefined;
    return { languages, configured: found.config_file_exist, denialReason };
  } catch (error) {
    if (!isFailure(error)) throw error;
    return { languages: [], configured: false, denialReason: error.msg };
  }
}

export function Steps(): ReactNode {
  const t = useTranslate();
  const call = useInstallCall();
  const [situation, setSituation] = useState<InstallState>();
  const [step, setStep] = useState<Step>('language');
  const [language, setLanguage] = useState(ENGLISH);
  const [database, setDatabase] = useState<DatabaseInput>(DEFAULT_DATABASE);
  const [siteUrl, setSiteUrl] = useState(REACHED_AT);

  const look = (): Promise<void> => survey(call, t).then(setSituation);
  const onOpen = useEffectEvent(look);
  useEffect(() => void onOpen(), []);

  if (!situation) return <Skeleton />;
  if (situation.denialReason) {
    return (
      <>
        <Alert tone="danger">{situation.denialReason}</Alert>
        <Button onClick={() => location.reload()}>{t('errors.retry')}</Button>
      </>
    );
  }

  const advance =
    <Value,>(keep: (value: Value) => void, next: Step) =>
    (value: Value): void => {
      keep(value);
      setStep(next);
    };
  return (
    <>
      <Progress step={step} />
      {step === 'language' && (
        <LanguageStep
          options={situation.languages}
          onDone={advance(setLanguage, situation.configured ? 'site' : 'database')}
        />
      )}
      {step === 'database' && (
        <DatabaseStep initial={database} onBack={() => setStep('language')} onDone={advance(setDatabase, 'config')} />
      )}
      {step === 'config' && (
        <ConfigStep
          database={database}
          onBack={() => setStep('database')}
          onDone={() => look().then(() => setStep('site'))}
        />
      )}
      {step === 'site' && <SiteStep language={language} onDone={advance(setSiteUrl, 'done')} />}
      {step === 'done' && (
        <>
          <Alert tone="success">{t('install.done.message')}</Alert>
          <Button variant="primary" autoFocus onClick={() => location.assign(siteUrl)}>
            {t('install.done.open')}
          </Button>
          <Button onClick={() => location.assign(`${siteUrl}admin/import`)}>{t('install.done.import')}</Button>
        </>
      )}
    </>
  );
}
