import { Button, ButtonLink, Dialog, Link, PHONE } from '@askloom/sdk/ui';
import { useSiteInfo, useTranslate, useUser } from '@askloom/sdk/ui';
import { MenuIcon } from 'lucide-react';
import { Suspense, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { memberPart } from '../../runtime/lazy-part';
import { PATHS } from '../../runtime/paths';
import { Slot } from '../../plugins/slot';
import { AskButton } from './ask-button';
import { BrandMark } from './brand-mark';
import { SearchBox } from './search-box';

const Bar = styled.header<{ $colored: boolean }>`
  position: sticky;
  z-index: 10;
  inset-block-start: 0;
  background: ${({ $colored }) => ($colored ? 'var(--bar)' : 'var(--surface-sunken)')};
  color: ${({ $colored }) => ($colored ? '#fff' : 'var(--text)')};

  ${PHONE} {
    position: relative;
  }
`;

const Inner = styled.div`
  display: flex;
  align-items: center;
  gap: var(--space-2) var(--space-5);
  max-inline-size: 1320px;
  margin-inline: auto;
  padding: 10px var(--space-5);

  > :is(a, button):focus-visible {
    outline-color: currentColor;
  }
  ${PHONE} {
    flex-wrap: wrap;
    column-gap: var(--space-1);
    padding: var(--space-2) var(--space-3) var(--space-3);
  }
`;

const Brand = styled(Link)`
  display: flex;
  align-items: center;
  gap: var(--space-2);
  min-inline-size: 168px;
  color: inherit;
  font-size: var(--text-large);
  font-weight: 650;

  &:hover {
    text-decoration: none;
  }
  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  ${PHONE} {
    flex: 1 1 0;
    min-inline-size: 0;
  }
`;

const Actions = styled.div`
  display: flex;
  align-items: center;
  gap: var(--space-2);
  /* The same for a visitor and a member, so that the page stays put at a login. */
  block-size: 36px;
  margin-inline-start: auto;

  [aria-haspopup]:focus-visible {
    outline-color: currentColor;
  }
  > a:focus-visible {
    outline: 2px solid light-dark(#9db4ff, #fff);
  }
  [data-restoring]:not([data-ready]) & {
    visibility: hidden;
  }

  @media (max-width: 479px) {
    gap: 2px;

    [data-roomy] {
      display: none;
    }

    > a {
      padding-inline: 9px;
      font-size: var(--text-small);
    }
  }
`;

const DrawerButton = styled(Button)`
  display: none;
  ${PHONE} {
    display: inline-flex;
  }
`;

const Drawer = styled(Dialog)`
  inline-size: 280px;
  block-size: 100%;
  max-block-size: none;
  margin: 0;
  border-radius: 0;
`;

/** A first visit has no use for it. */
const MemberBar = memberPart(async () => (await import(/* webpackChunkName: "member" */ './member-bar')).MemberBar);

function Account(): ReactNode {
  const t = useTranslate();
  const user = useUser();
  const { login, user_center: center } = useSiteInfo();

  if (user)
    return (
      <Suspense>
        <MemberBar user={user} />
      </Suspense>
    );
  return (
    <>
      <ButtonLink
        to={center.agent_info?.enabled_original_user_system === false ? `${PATHS.centerAuth}?now` : PATHS.login}
        variant="plain"
      >
        {t('auth.log_in')}
      </ButtonLink>
      {login.allow_new_registrations && <ButtonLink to={PATHS.signUp}>{t('auth.sign_up')}</ButtonLink>}
    </>
  );
}

/** On a phone, `navigation` moves into a drawer that opens from here. */
export function TopBar({ navigation }: { navigation: ReactNode }): ReactNode {
  const t = useTranslate();
  const { general, theme } = useSiteInfo();
  const [drawerOpen, setDrawerOpen] = useState(false);
  const close = (): void => setDrawerOpen(false);

  return (
    <Bar data-part="top-bar" $colored={theme.theme_config[theme.theme]?.navbar_style !== 'light'}>
      <Inner>
        <DrawerButton variant="plain" aria-label={t('nav.open')} onClick={() => setDrawerOpen(true)}>
          <MenuIcon size={22} aria-hidden />
        </DrawerButton>
        <Brand data-part="brand" to={PATHS.home}>
          <BrandMark />
        </Brand>
        <SearchBox />
        <Actions>
          <Slot name="header" />
          <AskButton />
          <Account />
        </Actions>
      </Inner>
      {drawerOpen && (
        <Drawer title={general.name} onClose={close}>
          <div onClick={({ target }) => (target as Element).closest('a, button') && close()}>{navigation}</div>
        </Drawer>
      )}
    </Bar>
  );
}
