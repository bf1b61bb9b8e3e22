import { Button, Card, Dialog, Row, Stack, useNotices, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { Share2 } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { ThreadReaders } from '../../shared/readers/thread-readers';
import { copyText } from '../../ui/copy';
import { QuietButton } from '../../ui/quiet-button';

const Address = styled(Card)`
  padding: var(--space-3);
  background: var(--surface-sunken);
  overflow-wrap: anywhere;
  user-select: all;
`;

interface Shared {
  path: string;
  /** For the device's own sharing. */
  title?: string;
}

function ShareDialog({ path, title, onClose }: Shared & { onClose: () => void }): ReactNode {
  const t = useTranslate();
  const { toast } = useNotices();
  const user = useUser();
  const address = useRef<HTMLDivElement>(null);
  const url = useSiteInfo().general.site_url + path + (user ? `?share=${user.username}` : '');

  const copy = async (): Promise<void> => {
    if (!address.current || !(await copyText(address.current))) return toast(t('thread.share.selected'), 'info');
    onClose();
    toast(t('post.copied'));
  };
  return (
    <Dialog title={t('thread.share.title')} onClose={onClose}>
      <Stack>
        <Address ref={address}>{url}</Address>
        <ThreadReaders of="thread" />
        <Row>
          <Button variant="primary" onClick={() => void copy()}>
            {t('thread.share.copy')}
          </Button>
          {'share' in navigator && (
            <Button onClick={() => void navigator.share({ title, url }).catch(() => undefined)}>
              {t('thread.share.device')}
            </Button>
          )}
        </Row>
      </Stack>
    </Dialog>
  );
}

export function ShareButton(shared: Shared): ReactNode {
  const t = useTranslate();
  const [open, setOpen] = useState(false);
  return (
    <>
      <QuietButton onClick={() => setOpen(true)}>
        <Share2 size={16} aria-hidden />
        {t('thread.share.action')}
      </QuietButton>
      {open && <ShareDialog {...shared} onClose={() => setOpen(false)} />}
    </>
  );
}
