import {
  Alert,
  Button,
  Card,
  EmptyState,
  Form,
  Link,
  Muted,
  Pager,
  Row,
  Skeleton,
  Stack,
  SubmitButton,
  TextAreaField,
} from '@askloom/sdk/ui';
import {
  useAddress,
  useNotices,
  usePublicSettings,
  useRouteCall,
  useRouteData,
  useTranslate,
  useUser,
} from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import type { EntryPage } from '../entries';
import type { Settings } from '../settings';

const BLANK = { text: '' };

function EntryCard({ entry, onRemoved }: { entry: EntryPage['list'][number]; onRemoved: () => void }): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const { ask } = useNotices();
  const remove = async (): Promise<void> => {
    if (!(await ask({ title: t('confirm'), message: entry.text, action: t('remove'), destructive: true }))) return;
    // The shell shows a failure.
    await call(`DELETE entries/${entry.id}`).then(onRemoved, () => undefined);
  };
  return (
    <Card as="article">
      <p dir="auto">{entry.text}</p>
      <Row $spread>
        <Muted dir="auto">{entry.name ?? t('someone')}</Muted>
        {entry.id && (
          <Button variant="plain" onClick={() => void remove()}>
            {t('remove')}
          </Button>
        )}
      </Row>
    </Card>
  );
}

export function Guestbook(): ReactNode {
  const t = useTranslate();
  const call = useRouteCall();
  const user = useUser();
  const { greeting } = usePublicSettings<Settings>();
  const page = Number(useAddress().query.get('page')) || 1;
  const { data, failure, reload } = useRouteData<EntryPage>('GET entries', { page });

  return (
    <Stack>
      <h1 dir="auto">{greeting}</h1>
      {user ? (
        <Form
          initial={BLANK}
          onSubmit={(values, form) =>
            call('PUT entry', values)
              .then(() => form.reset(BLANK))
              .then(reload)
          }
        >
          <TextAreaField
            name="text"
            label={t('label')}
            help={t('help')}
            rows={2}
            required
            length={{ min: 1, max: 280 }}
          />
          <SubmitButton>{t('sign')}</SubmitButton>
        </Form>
      ) : (
        <Link to="/users/login">{t('log_in')}</Link>
      )}
      {failure && <Alert tone="danger">{failure.msg}</Alert>}
      {!data && !failure && <Skeleton />}
      {data?.count === 0 && <EmptyState title={t('empty')} />}
      {data?.list.map((entry, index) => (
        <EntryCard key={`${entry.at} ${index}`} entry={entry} onRemoved={reload} />
      ))}
      {data && <Pager page={page} size={data.size} count={data.count} />}
    </Stack>
  );
}
