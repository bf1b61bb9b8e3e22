import type { Input, Remote } from '@askloom/sdk/contract';
import { Alert, type PluginUi, Skeleton, useCall, useTranslate } from '@askloom/sdk/ui';
import { type ComponentType, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useBoot } from '../runtime/boot';
import { useLanguage } from '../runtime/use-language';
import type { LoadedRemote } from './fetch-remote';
import { loadRemote, RemoteTimeout } from './load-remote';

/** Module Federation puts the cause after a long preamble. */
const detailOf = (error: unknown): string =>
  String(error)
    .replace(/^[^]*Original Error Message:\s*/i, '')
    .slice(0, 500);

export function PluginFailed({ name }: { name: string }): ReactNode {
  return <Alert tone="danger">{useTranslate()('errors.plugin', { name })}</Alert>;
}

interface RemotePartProps {
  remote: Remote;
  /** The page is nothing without it, so loading and failure show. Otherwise a broken plugin just stays away. */
  essential?: boolean;
  /** Picks a component from the plugin's browser half. */
  pick: (ui: PluginUi) => unknown;
  props?: object;
  /** From its server half. It shows until the component does, and stays if there is none or it fails. */
  view?: ReactNode;
  /** Called once the component is on the page. */
  onShown?: () => void;
}

/** One plugin's part of a page. It is loaded in the browser only, and its failures go to the admin console. */
export function RemotePart({ remote, essential, pick, props, view, onShown }: RemotePartProps): ReactNode {
  const call = useCall();
  const { basePath, i18n } = useBoot();
  const language = useLanguage();
  const [loaded, setLoaded] = useState<Partial<LoadedRemote> & { language: string }>();

  const report = (failure: Input<'POST plugin/report'>['failure'], error: unknown): void => {
    const input = { plugin_slug_name: remote.slug_name, failure, detail: detailOf(error) };
    call('POST plugin/report', input, { quiet: true }).catch(() => undefined);
  };
  const load = useEffectEvent(() =>
    loadRemote(basePath, remote, i18n).then(
      (half) => setLoaded({ ...half, language }),
      (error: unknown) => {
        report(error instanceof RemoteTimeout ? 'timeout' : 'load', error);
        setLoaded({ language });
      },
    ),
  );
  useEffect(() => void load(), [remote.folder, language]);
  const announce = useEffectEvent(() => loaded && onShown?.());
  useEffect(() => announce(), [loaded]);

  if (!loaded) return view || (essential && <Skeleton rows={2} />);
  const fallback = view || (essential && <PluginFailed name={remote.name} />);
  const Content = loaded.ui && (pick(loaded.ui) as ComponentType<object> | undefined);
  if (!loaded.Host || (view && !Content)) return fallback;
  return (
    <loaded.Host
      remote={remote}
      language={loaded.language}
      Content={Content}
      props={props}
      fallback={fallback}
      onError={(error) => report('render', error)}
    />
  );
}
