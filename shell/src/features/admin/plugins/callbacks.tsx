import { Button, Card, Muted, Row, Stack, useNotices, useTranslate } from '@askloom/sdk/ui';
import { useRef, type ReactNode } from 'react';
import { Section } from '../../frame/section';
import { copyText } from '../../posts/copy';
import { pluginsApi } from './plugins-api';
import { LIVE } from './watching';

function Callback({ label, url }: { label: string; url: string }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const address = useRef<HTMLElement>(null);
  const copy = async (): Promise<void> => {
    if (address.current && (await copyText(address.current))) toast(t('post.copied'));
    else toast(t('thread.share.selected'), 'info');
  };
  return (
    <Row $spread>
      <Stack $gap={1}>
        <Muted>{label}</Muted>
        <code ref={address}>{url}</code>
      </Stack>
      <Button onClick={() => void copy()}>{t('post.copy')}</Button>
    </Row>
  );
}

/** What an admin gives to the providers of a connector that redirects. */
export function Callbacks({ slug }: { slug: string }): ReactNode {
  const t = useTranslate();
  const { currentData: callbacks = [] } = pluginsApi.useCallbacksQuery({ plugin_slug_name: slug }, LIVE);
  if (callbacks.length === 0) return null;
  return (
    <Section title={t('admin.plugins.callbacks.title')}>
      <p>{t('admin.plugins.callbacks.message')}</p>
      <Card>
        <Stack>
          {callbacks.map((callback) => (
            <Callback key={callback.url} {...callback} />
          ))}
        </Stack>
      </Card>
    </Section>
  );
}
