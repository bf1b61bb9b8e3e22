import { Alert, Button, Link, Muted, PHONE, useAddress, useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { Languages } from 'lucide-react';
import { Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import { keyframes, styled } from 'styled-components';
import { useBoot } from '../../runtime/boot';
import { Guarded } from './guarded';
import { withEnglish } from '../../runtime/english';
import { lazyPart } from '../../runtime/lazy-part';
import { PATHS } from '../../runtime/paths';
import { useRoute } from '../../runtime/route';
import { Slot } from '../../plugins/slot';
import { NOTICES_ID } from './notices-id';
import { SiteNav } from './side-nav';
import { TopBar } from './top-bar';

const MAIN_ID = 'main';

const LanguageDialog = lazyPart(async () => (await withEnglish(import('./language-dialog'))).LanguageDialog);

const SkipLink = styled.a`
  position: absolute;
  z-index: 30;
  inset-block-start: 0;
  padding: var(--space-3);
  background: var(--surface);

  &:not(:focus) {
    translate: 0 -200%;
  }
`;

const advance = keyframes`
  from { inline-size: 0; }
`;

const Progress = styled.div`
  position: fixed;
  z-index: 30;
  inset-block-start: 0;
  inline-size: 92%;
  block-size: 3px;
  background: #7ea0ff;
  animation: ${advance} 6s 0.2s cubic-bezier(0.1, 0.8, 0.2, 1) backwards;
`;

const Body = styled.div`
  display: flex;
  align-items: start;
  gap: var(--space-5);
  max-inline-size: 1320px;
  min-block-size: calc(100dvh - 180px);
  margin-inline: auto;
  padding: var(--space-5);

  > :where(main) {
    flex: 1;
    min-inline-size: 0;
    outline: none;
  }
  ${PHONE} {
    padding: var(--space-4);
  }
`;

const Side = styled.div`
  position: sticky;
  inset-block-start: 80px;
  flex: 0 0 176px;
  max-block-size: calc(100vh - 96px);
  margin: -4px;
  padding: 4px;
  overflow-y: auto;
  scrollbar-width: thin;

  ${PHONE} {
    display: none;
  }
`;

const Footer = styled.footer`
  padding: var(--space-5);
  text-align: center;

  button {
    vertical-align: middle;
  }
`;

export interface Framed {
  children: ReactNode;
}

/** The top bar, the side navigation if there is one, and the guarded page. */
export function Frame({ navigation, bare, children }: Framed & { navigation: ReactNode; bare?: boolean }): ReactNode {
  const t = useTranslate();
  const { legal_pages: legalPages, maintenance } = useSiteInfo();
  const user = useUser();
  const { safeMode } = useBoot();
  const { isLeaving } = useRoute();
  const { path } = useAddress();
  const main = useRef<HTMLElement>(null);
  const [isChoosing, setChoosing] = useState(false);
  const shownPath = useRef(path);

  useEffect(() => {
    // The link that led here has gone, and the keyboard should go on from the new content.
    if (path !== shownPath.current && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
    shownPath.current = path;
  }, [path]);

  return (
    <>
      <SkipLink href={`#${MAIN_ID}`}>{t('nav.skip')}</SkipLink>
      {isLeaving && <Progress role="progressbar" aria-label={t('kit.loading')} />}
      <TopBar navigation={navigation} />
      <div id={NOTICES_ID} />
      {safeMode && <Alert>{t('nav.safe_mode')}</Alert>}
      {user?.deletes_at && (
        <Alert tone="warning">
          <Link to="/users/settings/data">{t('nav.deletion')}</Link>
        </Alert>
      )}
      {maintenance && user?.is_admin && (
        <Alert tone="warning">
          {t('admin.maintenance.banner')} <Link to="/admin/maintenance">{t('admin.maintenance.end')}</Link>
        </Alert>
      )}
      <Body data-part="frame">
        {!bare && <Side>{navigation}</Side>}
        <main data-part="main" id={MAIN_ID} ref={main} tabIndex={-1}>
          <Guarded>{children}</Guarded>
        </main>
      </Body>
      <Footer data-part="footer">
        <Slot name="footer" />
        <Muted>{t('nav.footer')}</Muted>
        {legalPages.map((kind) => (
          <Muted key={kind}>
            {' '}
            · <Link to={PATHS[kind]}>{t(`legal.${kind}`)}</Link>
          </Muted>
        ))}
        <Muted>
          {' '}
          ·{' '}
          <Button variant="plain" data-part="language" onClick={() => setChoosing(true)}>
            <Languages size={16} aria-hidden />
            {t('nav.language')}
          </Button>
        </Muted>
      </Footer>
      {isChoosing && (
        <Suspense>
          <LanguageDialog onClose={() => setChoosing(false)} />
        </Suspense>
      )}
    </>
  );
}

export function SiteFrame(props: Framed): ReactNode {
  return <Frame navigation={<SiteNav />} {...props} />;
}

export function BareFrame(props: Framed): ReactNode {
  return <Frame navigation={<SiteNav />} bare {...props} />;
}
