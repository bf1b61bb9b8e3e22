import type { Remote, SlotName } from '@askloom/sdk/contract';
import type { PluginUi, PropsOf } from '@askloom/sdk/ui';
import type { ComponentType, ReactNode } from 'react';
import { siteApi } from '../runtime/site-api';
import { useBoot } from '../runtime/boot';
import { RemotePart } from './remote-part';

/** A page that was opened with `?safe-mode` gets only the bundled ones. */
export function remotesInUse(remotes: Remote[] = [], safeMode: boolean): Remote[] {
  return safeMode ? remotes.filter(({ bundled }) => bundled) : remotes;
}

/** The browser halves in use. */
export function useRemotes(): Remote[] {
  return remotesInUse(siteApi.useRemotesQuery().data, useBoot().safeMode);
}

export function useRemotesInSlot(name: SlotName): Remote[] {
  return useRemotes().filter(({ slots }) => slots.includes(name));
}

interface SlotProps<Name extends SlotName> {
  name: Name;
  props?: PropsOf<Name>;
  /** The slug of the one plugin that may fill it. */
  only?: string;
  essential?: boolean;
}

/** A place that plugins fill, in the admin's order. */
export function Slot<Name extends SlotName>({ name, props, only, essential }: SlotProps<Name>): ReactNode {
  const show = ({ slots }: PluginUi): ReactNode => {
    const Content = slots?.[name] as ComponentType<object> | undefined;
    return Content && <Content {...props} />;
  };
  return useRemotesInSlot(name)
    .filter((remote) => only === undefined || remote.slug_name === only)
    .map((remote) => <RemotePart key={remote.folder} remote={remote} essential={essential} show={show} />);
}
