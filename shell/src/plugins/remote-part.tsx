import type { Input, Remote } from '@askloom/sdk/contract';
import {
  Alert,
  PluginContext,
  Skeleton,
  TranslateContext,
  useCall,
  useTranslate,
  type PluginUi,
} from '@askloom/sdk/ui';
import { Component, useCallback, useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { useBoot } from '../runtime/boot';
import { translatorOf } from '../runtime/i18n';
import { useLanguage } from '../runtime/use-language';
import { loadRemote, RemoteTimeout } from './load-remote';

type Report = (failure: Input<'POST plugin/report'>['failure'], error: unknown) => void;

/** Module Federation puts the cause after a long preamble. */
const detailOf = (error: unknown): string =>
  String(error)
    .replace(/^[^]*Original Error Message:\s*/i, '')
    .slice(0, 500);

class Boundary extends Component<{ fallback: ReactNode; report: Report; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: unknown): void {
    this.props.report('render', error);
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}

interface RemotePartProps {
  remote: Remote;
  /** The page is nothing without it, so loading and failure show. Otherwise a broken plugin just stays away. */
  essential?: boolean;
  /** Picks what to show from the plugin's browser half. Undefined means that it lacks what its manifest promised. */
  show: (ui: PluginUi) => ReactNode;
}

function Picked({ ui, show }: Pick<RemotePartProps, 'show'> & { ui: PluginUi }): ReactNode {
  const content = show(ui);
  if (content === undefined) throw new Error('defineUi() lacks a slot or a page that plugin.json names');
  return content;
}

/** One plugin's part of a page. It is loaded in the browser only, and its failures go to the admin console. */
export function RemotePart({ remote, essential, show }: RemotePartProps): ReactNode {
  const t = useTranslate();
  const call = useCall();
  const { basePath, i18n } = useBoot();
  const language = useLanguage();
  const { slug_name: slug, folder } = remote;
  const [loaded, setLoaded] = useState<{ ui?: PluginUi; language: string }>();

  const report = useCallback<Report>(
    (failure, error) => {
      const input = { plugin_slug_name: slug, failure, detail: detailOf(error) };
      call('POST plugin/report', input, { quiet: true }).catch(() => undefined);
    },
    [call, slug],
  );
  const load = useEffectEvent(() =>
    loadRemote(basePath, remote, i18n).then(
      (ui) => setLoaded({ ui, language }),
      (error: unknown) => {
        report(error instanceof RemoteTimeout ? 'timeout' : 'load', error);
        setLoaded({ language });
      },
    ),
  );
  useEffect(() => void load(), [folder, language]);
  const translate = useMemo(() => loaded && translatorOf(i18n, loaded.language, folder), [i18n, loaded, folder]);

  const failure = essential && <Alert tone="danger">{t('errors.plugin', { name: remote.name })}</Alert>;
  if (!loaded) return essential && <Skeleton rows={2} />;
  if (!loaded.ui) return failure;
  return (
    <Boundary fallback={failure} report={report}>
      <PluginContext value={remote}>
        <TranslateContext value={translate}>
          <Picked ui={loaded.ui} show={show} />
        </TranslateContext>
      </PluginContext>
    </Boundary>
  );
}
