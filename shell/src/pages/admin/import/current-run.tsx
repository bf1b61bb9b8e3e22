import type { ImportRun } from '@askloom/sdk/contract';
import { Alert, Card, Muted, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useLocale } from '../../../ui/time';
import { DecisionForm, DiscardButton } from './decision-form';
import type { Importer } from './import-api';
import { DownloadButton, ReportView } from './report';
import { formatSize, RunHeading } from './run-heading';
import { forgetUploadError } from './use-upload';

const Bar = styled.progress`
  inline-size: 100%;
  accent-color: var(--primary-fill);
`;

/** Without a total, it only shows that there is work. */
function Progress({ label, done = 0, total = 0 }: { label: string; done?: number; total?: number }): ReactNode {
  const percent = (done / total).toLocaleString(useLocale(), { style: 'percent' });
  return (
    <Stack $gap={1}>
      <Row $spread>
        <span>{label}</span>
        {total > 0 && <Muted>{percent}</Muted>}
      </Row>
      <Bar aria-label={label} {...(total > 0 && { value: done, max: total })} />
    </Stack>
  );
}

/** `picker` takes the file again, if this tab is not sending it. */
export function CurrentRun({
  run,
  importer,
  picker,
}: {
  run: ImportRun;
  importer?: Importer;
  picker: ReactNode;
}): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  const { status, name, progress, report, received, bytes } = run;
  const isWorking = status === 'checking' || status === 'importing';
  const sizes = { done: formatSize(received, locale), total: formatSize(bytes, locale) };
  const discard = <DiscardButton run={run} onDone={forgetUploadError} />;
  return (
    <Card data-import={status}>
      <Stack>
        <RunHeading run={run} importer={importer} />
        {status === 'uploading' && (
          <>
            <Progress label={t('admin.import.uploaded', sizes)} done={received} total={bytes} />
            {picker}
          </>
        )}
        {isWorking && (
          <>
            <Progress {...progress} label={progress?.phase ?? t('admin.import.beginning')} />
            <Muted>{t(`admin.import.meanwhile.${status}`)}</Muted>
          </>
        )}
        {status === 'unrecognized' && <Alert tone="danger">{t('admin.import.unrecognized', { name })}</Alert>}
        {status === 'failed' && (
          <Alert tone="danger">
            <p>{run.error}</p>
            <p>{t(run.is_confirmed ? 'admin.import.failed_midway' : 'admin.import.failed_early')}</p>
          </Alert>
        )}
        {status === 'ready' && !report?.is_repeat && <Alert>{t('admin.import.ready')}</Alert>}
        {report && <ReportView report={report} />}
        {status === 'uploading' || isWorking ? (
          <Row>{discard}</Row>
        ) : (
          <DecisionForm run={run} importer={importer}>
            <DownloadButton run={run} />
            {discard}
          </DecisionForm>
        )}
      </Stack>
    </Card>
  );
}
