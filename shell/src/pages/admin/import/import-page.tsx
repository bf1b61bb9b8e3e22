import type { ImportRun, Reply } from '@askloom/sdk/contract';
import { Alert, Muted, Stack, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { styled } from 'styled-components';
import { usePage } from '../../../runtime/use-page';
import { Loaded } from '../../../ui/loaded';
import { Section } from '../../../ui/section';
import { FRESH } from '../admin-api';
import { Facts } from '../facts';
import { CurrentRun } from './current-run';
import { DropZone } from './drop-zone';
import { importApi, type Importer } from './import-api';
import { PastRun } from './past-run';
import { useUpload } from './use-upload';

/** Another tab or admin may begin one at any time. */
const POLL_MS = { busy: 1000, idle: 5000 };

/** For how long a finished import stays at the top. */
const FRESH_SECONDS = 24 * 60 * 60;

const Narrow = styled(Stack)`
  max-inline-size: 760px;
`;

function Imports({ imports: { importers, current, past } }: { imports: Reply<'GET admin/imports'> }): ReactNode {
  const t = useTranslate();
  const { send, isSending, error } = useUpload();
  const [openedAt] = useState(() => Date.now() / 1000);
  const importerOf = (run: ImportRun): Importer | undefined => importers.find(({ name }) => name === run.importer);
  const [last] = past;
  const fresh = !current && last?.status === 'done' && last.updated_at > openedAt - FRESH_SECONDS ? last : undefined;
  const earlier = past.filter((run) => run !== fresh);
  const pickerWith = (text: string): ReactNode => (
    <DropZone text={text} busy={isSending} onFile={(file) => void send(file)} />
  );

  return (
    <>
      {fresh && <PastRun run={fresh} importer={importerOf(fresh)} isFresh />}
      {error && <Alert tone="danger">{error}</Alert>}
      {current ? (
        <CurrentRun
          run={current}
          importer={importerOf(current)}
          picker={
            isSending ? (
              <Muted>{t('admin.import.meanwhile.uploading')}</Muted>
            ) : (
              pickerWith(t('admin.import.drop_again', { name: current.name }))
            )
          }
        />
      ) : (
        pickerWith(t('admin.import.drop'))
      )}
      {(!current || !current.importer) && (
        <Section title={t('admin.import.sources')}>
          <Facts
            facts={[
              ...importers.map(({ title, description }): [string, ReactNode] => [title, description]),
              [
                'Apache Answer',
                <>
                  {t('admin.import.answer')} <code>askloom import answer DIR</code>
                </>,
              ],
            ]}
          />
        </Section>
      )}
      {earlier.length > 0 && (
        <Section title={t('admin.import.earlier')}>
          {earlier.map((run) => (
            <PastRun key={run.id} run={run} importer={importerOf(run)} />
          ))}
        </Section>
      )}
    </>
  );
}

export function ImportPage(): ReactNode {
  const t = useTranslate();
  usePage(t('admin.import.title'));
  const isBusy = importApi.endpoints.imports.useQueryState().data?.current;
  const query = importApi.useImportsQuery(undefined, {
    ...FRESH,
    pollingInterval: isBusy ? POLL_MS.busy : POLL_MS.idle,
  });
  return (
    <Narrow $gap={5}>
      <Stack $gap={2}>
        <h1>{t('admin.import.title')}</h1>
        <p>{t('admin.import.message')}</p>
      </Stack>
      <Loaded query={query}>{(imports) => <Imports imports={imports} />}</Loaded>
    </Narrow>
  );
}
