import type { Remote } from '@askloom/sdk/contract';
import { LeavingContext, PickerContext, PluginContext, StreamContext, TranslateContext } from '@askloom/sdk/ui';
import type { StreamRoute, SubjectRef } from '@askloom/sdk/ui';
import { Component, type ComponentType, type ReactNode, useCallback, useMemo } from 'react';
import { AskBeforeLeaving } from '../runtime/ask-before-leaving';
import { useBoot } from '../runtime/boot';
import { translatorOf } from '../runtime/i18n';
import { useAppDispatch } from '../runtime/store';
import { LentPicker } from './picker/lent-picker';
import { streamRoute } from './stream-route';

interface Guarding {
  fallback: ReactNode;
  onError: (error: unknown) => void;
}

class Boundary extends Component<Guarding & { children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error);
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}

interface Filling {
  Content?: ComponentType<object>;
  props?: { subject?: SubjectRef | null };
}

function Filled({ Content, props }: Filling): ReactNode {
  // It stays the same object from render to render, so that an effect can depend on it.
  const json = JSON.stringify({ subject: props?.subject });
  const about = useMemo(() => JSON.parse(json) as object, [json]);
  if (!Content) throw new Error('defineUi() lacks a slot, a page or a command that plugin.json names');
  return <Content {...props} {...about} />;
}

type RemoteHostProps = Guarding & Filling & { remote: Remote; language: string };

/** Gives a plugin's component what the kit's hooks need, and keeps its errors from the rest of the page. */
export function RemoteHost({ remote, language, fallback, onError, ...filling }: RemoteHostProps): ReactNode {
  const { basePath, i18n } = useBoot();
  const dispatch = useAppDispatch();
  const { slug_name: slug, folder } = remote;
  const translate = useMemo(() => translatorOf(i18n, language, folder), [i18n, language, folder]);
  const stream = useCallback<StreamRoute>(
    (route, input, options) =>
      dispatch(streamRoute({ basePath, name: route.replace(' ', ` plugins/${slug}/`), input, ...options })),
    [dispatch, basePath, slug],
  );
  return (
    <Boundary fallback={fallback} onError={onError}>
      <PluginContext value={remote}>
        <TranslateContext value={translate}>
          <StreamContext value={stream}>
            <PickerContext value={LentPicker}>
              <LeavingContext value={AskBeforeLeaving}>
                <Filled {...filling} />
              </LeavingContext>
            </PickerContext>
          </StreamContext>
        </TranslateContext>
      </PluginContext>
    </Boundary>
  );
}
