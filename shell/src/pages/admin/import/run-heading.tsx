import type { ImportRun } from '@askloom/sdk/contract';
import { Badge, Muted, Row, Stack, type Tone, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { Time, useLocale } from '../../../ui/time';
import type { Importer } from './import-api';

const TONES: Partial<Record<ImportRun['status'], Tone>> = {
  done: 'success',
  failed: 'danger',
  unrecognized: 'danger',
  stopped: 'warning',
};

const UNITS = ['kilobyte', 'megabyte', 'gigabyte'];

const Name = styled.h2`
  overflow-wrap: anywhere;
`;

export function formatSize(bytes: number, locale: string): string {
  const step = Math.max(
    0,
    UNITS.findLastIndex((_unit, index) => bytes >= 1024 ** (index + 1)),
  );
  const format = { style: 'unit', unit: UNITS[step], maximumFractionDigits: 1 } as const;
  return (bytes / 1024 ** (step + 1)).toLocaleString(locale, format);
}

export function RunHeading({
  run,
  importer,
  isPast,
}: {
  run: ImportRun;
  importer?: Importer;
  isPast?: boolean;
}): ReactNode {
  const t = useTranslate();
  const source = importer?.title ?? run.importer;
  return (
    <Stack $gap={1}>
      <Row>
        <Name as={isPast ? 'h3' : 'h2'} dir="auto">
          {run.name}
        </Name>
        <Badge $tone={TONES[run.status]} role={isPast ? undefined : 'status'}>
          {t(`admin.import.status.${run.status}`)}
        </Badge>
      </Row>
      <Muted>
        {source && `${t('admin.import.from', { source })} · `}
        <bdi>{formatSize(run.bytes, useLocale())}</bdi>
        {isPast && (
          <>
            {' · '}
            <Time at={run.updated_at} />
          </>
        )}
      </Muted>
    </Stack>
  );
}
