import type { ImportRun } from '@askloom/sdk/contract';
import { Alert, Card, Link, Muted, Row, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import type { Importer } from './import-api';
import { DownloadButton, ReportView } from './report';
import { RunHeading } from './run-heading';

const NEXT_STEPS = { read: '/questions', people: '/admin/users?status=no_address', access: '/admin/spaces' };

const Steps = styled.ul`
  margin: var(--space-2) 0 0;
  padding-inline-start: var(--space-5);

  a {
    text-decoration: underline;
  }
`;

const Details = styled.details`
  summary {
    color: var(--link);
    cursor: pointer;
  }
  &[open] summary {
    margin-block-end: var(--space-3);
  }
`;

/** One that `isFresh` has just finished, and so shows its report and what to do next. */
export function PastRun({
  run,
  importer,
  isFresh,
}: {
  run: ImportRun;
  importer?: Importer;
  isFresh?: boolean;
}): ReactNode {
  const t = useTranslate();
  return (
    <Card data-import={run.status}>
      <Stack $gap={3}>
        <RunHeading run={run} importer={importer} isPast={!isFresh} />
        {isFresh && (
          <Alert tone="success">
            {t('admin.import.done')}
            <Steps>
              {Object.entries(NEXT_STEPS).map(([step, to]) => (
                <li key={step}>
                  <Link to={to}>{t(`admin.import.next.${step}`)}</Link>
                </li>
              ))}
            </Steps>
          </Alert>
        )}
        {run.status === 'stopped' && <Muted>{t('admin.import.stopped')}</Muted>}
        {run.report && (
          <Details open={isFresh}>
            <summary>{t('admin.import.report.title')}</summary>
            <Stack>
              <ReportView report={run.report} />
              <Row>
                <DownloadButton run={run} />
              </Row>
            </Stack>
          </Details>
        )}
      </Stack>
    </Card>
  );
}
