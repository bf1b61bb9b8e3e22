import type { ImportRun } from '@askloom/sdk/contract';
import { Alert, Button, Stack, type Translate, useTranslate } from '@askloom/sdk/ui';
import { Fragment, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useLocale } from '../../../ui/time';

type Report = NonNullable<ImportRun['report']>;

const Counts = styled.dl`
  display: grid;
  grid-template-columns: minmax(0, max-content) max-content;
  gap: var(--space-1) var(--space-5);
  margin: 0;

  dd {
    margin: 0;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
    text-align: end;
  }
`;

const Notes = styled.ul`
  margin: 0;
  padding-inline-start: var(--space-5);
  overflow-wrap: anywhere;
`;

/** The lines that most imports have. The others are an importer's own words, in English. */
const USUAL = [
  ...['questions', 'articles', 'answers', 'accepted_answers', 'closed_questions', 'comments', 'revisions'],
  ...['members', 'passwords', 'groups', 'spaces', 'tags', 'synonyms', 'votes', 'reactions', 'bookmarks', 'follows'],
  ...['links', 'old_addresses', 'uploads', 'files', 'avatars'],
];

const usualKeyOf = (what: string): string | undefined => USUAL.find((key) => key.replace('_', ' ') === what);

/** It comes before the number, so that it needs no plural forms. */
function labelOf(what: string, t: Translate): string {
  const key = usualKeyOf(what);
  return key ? t(`admin.import.counts.${key}`) : what.charAt(0).toUpperCase() + what.slice(1);
}

function partsOf(report: Report, t: Translate): { title: string; counts: Report['imported'] }[] {
  return (['imported', 'fitted', 'skipped'] as const)
    .map((part) => ({
      title: t(`admin.import.${report.is_dry_run ? 'dry_run' : 'report'}.${part}`),
      counts: report[part],
    }))
    .filter(({ counts }) => counts.length > 0);
}

function textOf(name: string, report: Report, t: Translate): string {
  const parts = partsOf(report, t).map(({ title, counts }) =>
    [title, ...counts.map(({ what, count }) => `  ${labelOf(what, t)}: ${count}`)].join('\n'),
  );
  return `${[name, ...(report.is_repeat ? [t('admin.import.repeat')] : []), ...parts, ...report.notes].join('\n\n')}\n`;
}

export function DownloadButton({ run: { name, report } }: { run: ImportRun }): ReactNode {
  const t = useTranslate();
  if (!report) return null;
  const download = (): void => {
    const href = URL.createObjectURL(new Blob([textOf(name, report, t)], { type: 'text/plain' }));
    Object.assign(document.createElement('a'), { href, download: `${name}-report.txt` }).click();
    URL.revokeObjectURL(href);
  };
  return <Button onClick={download}>{t('admin.import.download')}</Button>;
}

export function ReportView({ report }: { report: Report }): ReactNode {
  const t = useTranslate();
  const locale = useLocale();
  return (
    <Stack data-report>
      {report.is_repeat && <Alert>{t('admin.import.repeat')}</Alert>}
      {partsOf(report, t).map(({ title, counts }) => (
        <Stack key={title} $gap={2}>
          <h3>{title}</h3>
          <Counts>
            {counts.map(({ what, count }) => (
              <Fragment key={what}>
                <dt lang={usualKeyOf(what) ? undefined : 'en'}>
                  <bdi>{labelOf(what, t)}</bdi>
                </dt>
                <dd>{count.toLocaleString(locale)}</dd>
              </Fragment>
            ))}
          </Counts>
        </Stack>
      ))}
      {report.notes.length > 0 && (
        <Stack $gap={2}>
          <h3>{t('admin.import.notes')}</h3>
          <Notes lang="en" dir="ltr">
            {report.notes.map((note, index) => (
              <li key={index}>{note}</li>
            ))}
          </Notes>
        </Stack>
      )}
    </Stack>
  );
}
