import { Alert, Button, fieldErrorsOf, Muted, Row, Skeleton, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { Report } from '../report';
import { FilterForm, useChoice } from './filter-form';
import { useFormats } from './formats';
import { Contributors, MostRead, Searches } from './list-sections';
import { Breakdown, Totals, Trend } from './question-sections';
import { FileSuffix } from './section';
import { useReport } from './use-report';

function Sections({ report }: { report: Report }): ReactNode {
  const { from, to, space, tag } = report;
  return (
    <FileSuffix value={[space?.slug, tag?.slug, from, to].filter(Boolean).join('-')}>
      <Stack $gap={6}>
        <Totals report={report} />
        <Trend report={report} />
        {report.spaces.length > 1 && <Breakdown by="space" items={report.spaces} />}
        {report.tags.length > 0 && <Breakdown by="tag" items={report.tags} />}
        <Contributors items={report.contributors} />
        <MostRead items={report.mostRead} />
        <Searches report={report} />
      </Stack>
    </FileSuffix>
  );
}

export function ReportsPage(): ReactNode {
  const t = useTranslate();
  const { day } = useFormats();
  const choice = useChoice();
  const { report, failure, retry } = useReport(choice.filters);
  const refusal = failure && fieldErrorsOf(failure)[0]?.error_msg;
  const coverage = report && [
    t('covers', { from: day(report.from), to: day(report.to), zone: report.timeZone }),
    report.space?.name,
    report.tag?.name,
  ];

  return (
    <Stack>
      <h1>{t('name')}</h1>
      <FilterForm {...choice} />
      <Muted as="p" role="status">
        {coverage?.filter(Boolean).join(' · ')}
      </Muted>
      {report ? (
        <Sections report={report} />
      ) : failure === undefined ? (
        <Skeleton rows={6} />
      ) : (
        <Alert tone="danger">
          <Row $spread>
            {refusal ?? t('errors.failed')}
            {!refusal && <Button onClick={retry}>{t('errors.retry')}</Button>}
          </Row>
        </Alert>
      )}
    </Stack>
  );
}
