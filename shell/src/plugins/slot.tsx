import type { Remote, SlotName } from '@askloom/sdk/contract';
import { Alert, Skeleton, TranslateContext, useTranslate, type PluginUi } from '@askloom/sdk/ui';
import { Component, useEffect, useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { siteApi } from '../api/site-api';
import { useBoot } from '../app/boot';
import { translatorOf } from '../app/i18n';
import { loadRemote } from './load-remote';

class Boundary extends Component<{ fallback: ReactNode; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}

interface SlotProps {
  name: SlotName;
  /** The page is nothing without it, so loading and failure show. Otherwise a broken plugin just stays away. */
  essential?: boolean;
}

function Filling({ remote, name, essential }: SlotProps & { remote: Remote }): ReactNode {
  const { basePath } = useBoot();
  const { i18n } = useTranslation();
  const { language } = i18n;
  const t = useTranslate();
  const [loaded, setLoaded] = useState<{ ui?: PluginUi; language: string }>();

  useEffect(() => {
    loadRemote(basePath, remote, i18n).then(
      (ui) => setLoaded({ ui, language }),
      (error: unknown) => {
        console.error(error);
        setLoaded({ language });
      },
    );
  }, [basePath, remote, i18n, language]);
  const translate = useMemo(
    () => loaded && translatorOf(i18n, loaded.language, remote.folder),
    [i18n, loaded, remote.folder],
  );

  const failure = essential && <Alert tone="danger">{t('errors.plugin', { name: remote.name })}</Alert>;
  if (!loaded) return essential && <Skeleton rows={2} />;
  const Content = loaded.ui?.slots[name];
  if (!Content) return failure;
  return (
    <Boundary fallback={failure}>
      <TranslateContext value={translate}>
        <Content />
      </TranslateContext>
    </Boundary>
  );
}

/** The enabled plugins that fill a slot. */
export function useFillers(name: SlotName): Remote[] {
  const { data: remotes = [] } = siteApi.useRemotesQuery();
  return remotes.filter(({ slots }) => slots.includes(name));
}

/** A place that plugins fill, in the browser only. */
export function Slot(props: SlotProps): ReactNode {
  return useFillers(props.name).map((remote) => <Filling key={remote.folder} remote={remote} {...props} />);
}
