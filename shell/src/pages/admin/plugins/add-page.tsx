import { ARCHIVE_LIMITS, type Reply } from '@askloom/sdk/contract';
import {
  Alert,
  Badge,
  Button,
  Card,
  EmptyState,
  Form,
  Muted,
  Row,
  Stack,
  SubmitButton,
  TextField,
  useNotices,
  useTranslate,
} from '@askloom/sdk/ui';
import { PackagePlus } from 'lucide-react';
import { useRef, useState, type DragEvent, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { usePage } from '../../../runtime/use-page';
import { Loaded } from '../../../ui/loaded';
import { FRESH } from '../admin-api';
import { pluginsApi } from './plugins-api';
import { useInstall } from './use-install';

type Catalogue = Reply<'GET admin/plugin/catalogue'>;

const Columns = styled.div`
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr));
  gap: var(--space-4);
`;

const Zone = styled(Stack)`
  align-items: center;
  justify-content: center;
  padding: var(--space-5);
  border: 2px dashed var(--border-strong);
  border-radius: var(--radius-large);
  text-align: center;

  &[data-over='true'] {
    border-color: var(--link);
    background: var(--primary-soft);
  }
`;

function DropZone(): ReactNode {
  const t = useTranslate();
  const { install, busy } = useInstall();
  const [over, setOver] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  const take = (file?: File): void => void (file && !busy && install({ file }));
  const hover = (event: DragEvent, isOver: boolean): void => {
    event.preventDefault();
    setOver(isOver);
  };
  return (
    <Zone
      $gap={2}
      data-over={over}
      onDragOver={(event) => hover(event, true)}
      onDragLeave={(event) => hover(event, false)}
      onDrop={(event) => {
        hover(event, false);
        take(event.dataTransfer.files[0]);
      }}
    >
      <PackagePlus size={32} strokeWidth={1.4} aria-hidden />
      <p>{t('admin.plugins.add.drop')}</p>
      <Button variant="primary" busy={busy} onClick={() => picker.current?.click()}>
        {t('admin.plugins.add.choose')}
      </Button>
      <Muted>{t('admin.plugins.add.limit', { size: ARCHIVE_LIMITS.bytes / 2 ** 20 })}</Muted>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          take(target.files?.[0]);
          // Or choosing the same file again, after a rebuild, would be no change.
          target.value = '';
        }}
      />
    </Zone>
  );
}

function ByAddress(): ReactNode {
  const t = useTranslate();
  const { install } = useInstall();
  return (
    <Card>
      <Form initial={{ url: '', sha256: '' }} onSubmit={install}>
        <TextField name="url" type="url" label={t('admin.plugins.add.url')} required />
        <TextField
          name="sha256"
          label={t('admin.plugins.add.sha256')}
          help={t('admin.plugins.add.sha256_help')}
          spellCheck={false}
        />
        <SubmitButton variant="secondary">{t('admin.plugins.add.from_url')}</SubmitButton>
      </Form>
    </Card>
  );
}

function Offer({ entry, canInstall }: { entry: Catalogue['plugins'][number]; canInstall: boolean }): ReactNode {
  const t = useTranslate();
  const { install, busy } = useInstall();
  const installed = pluginsApi.usePluginsQuery({}).data?.find((plugin) => plugin.slug_name === entry.slug_name);
  const action = t(installed ? 'admin.plugins.add.upgrade' : 'admin.plugins.add.install');
  const denialReason = !entry.runs_here
    ? 'other_sdk'
    : installed && installed.newer_version !== entry.version
      ? 'have'
      : undefined;
  return (
    <Card as="article">
      <Stack $gap={2}>
        <Row $spread>
          <h3>{entry.name}</h3>
          {denialReason ? (
            <Badge>{t(`admin.plugins.add.${denialReason}`)}</Badge>
          ) : (
            <Button
              aria-label={`${action} ${entry.name}`}
              busy={busy}
              disabled={!canInstall}
              onClick={() => void install({ slug_name: entry.slug_name })}
            >
              {action}
            </Button>
          )}
        </Row>
        <p dir="auto">{entry.description}</p>
        <Muted>{`${entry.slug_name} · ${entry.version}`}</Muted>
      </Stack>
    </Card>
  );
}

function CatalogueAddress({ url }: { url: string }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const [save] = pluginsApi.useSetCatalogueMutation();
  return (
    <Form
      initial={{ url }}
      onSubmit={(values) =>
        save(values)
          .unwrap()
          .then(() => toast(t('admin.saved')))
      }
    >
      <TextField
        name="url"
        type="url"
        label={t('admin.plugins.add.catalogue_url')}
        help={t('admin.plugins.add.catalogue_help')}
      />
      <SubmitButton variant="secondary">{t('admin.save')}</SubmitButton>
    </Form>
  );
}

export function AddPluginsPage(): ReactNode {
  const t = useTranslate();
  usePage(t('admin.plugins.add.title'));
  return (
    <Stack>
      <h1>{t('admin.plugins.add.title')}</h1>
      <Loaded query={pluginsApi.useCatalogueQuery(undefined, FRESH)}>
        {({ url, can_install: canInstall, error, plugins }) => (
          <>
            <Alert tone="warning">{t(canInstall ? 'admin.plugins.trust' : 'admin.plugins.add.off')}</Alert>
            {canInstall && (
              <Columns>
                <DropZone />
                <ByAddress />
              </Columns>
            )}
            <h2>{t('admin.plugins.add.catalogue')}</h2>
            {error && <Alert tone="danger">{error}</Alert>}
            {!error && plugins.length === 0 && <EmptyState title={t('admin.plugins.add.empty')} />}
            <Columns>
              {plugins.map((entry) => (
                <Offer key={`${entry.slug_name} ${entry.version}`} entry={entry} canInstall={canInstall} />
              ))}
            </Columns>
            <CatalogueAddress url={url} />
          </>
        )}
      </Loaded>
    </Stack>
  );
}
