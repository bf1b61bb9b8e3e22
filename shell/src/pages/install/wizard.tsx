import { Card, EnvironmentContext, GlobalStyle, Row, Stack, type Environment } from '@askloom/sdk/ui';
import { useMemo, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { styled } from 'styled-components';
import { translatorOf } from '../../runtime/i18n';
import { Logo } from '../../ui/logo';
import { Steps } from './steps';

const Page = styled(Stack)`
  max-inline-size: 580px;
  margin-inline: auto;
  padding: var(--space-6) var(--space-4);

  header {
    justify-content: center;
  }
  header svg {
    color: var(--link);
  }
`;

const Sheet = styled(Card)`
  padding: var(--space-5);
`;

export function Wizard(): ReactNode {
  const { i18n } = useTranslation();
  const { language } = i18n;
  const environment = useMemo<Environment>(
    () => ({
      t: translatorOf(i18n, language),
      basePath: '',
      address: { path: location.pathname, query: new URLSearchParams(location.search) },
      navigate: (to) => location.assign(to),
    }),
    [i18n, language],
  );

  return (
    <EnvironmentContext value={environment}>
      <GlobalStyle />
      <Page as="main" $gap={5}>
        <Row as="header" $gap={3}>
          <Logo size={32} />
          <h1>{environment.t('install.title')}</h1>
        </Row>
        <Sheet>
          <Stack>
            <Steps />
          </Stack>
        </Sheet>
      </Page>
    </EnvironmentContext>
  );
}
