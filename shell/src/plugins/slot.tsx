import type { Remote, SlotName } from '@askloom/sdk/contract';
import type { PropsOf, SubjectRef } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { siteApi } from '../runtime/site-api';
import { useBoot } from '../runtime/boot';
import { SlotView } from './lazy-parts';
import { RemotePart } from './remote-part';

/** A page that was opened with `?safe-mode` gets only the bundled ones. */
export function remotesInUse(remotes: Remote[] = [], safeMode: boolean): Remote[] {
  return safeMode ? remotes.filter(({ bundled }) => bundled) : remotes;
}

/** The browser halves in use. */
export function useRemotes(): Remote[] {
  return remotesInUse(siteApi.useRemotesQuery().data, useBoot().safeMode);
}

/** Fields are the site's own work, so they stay in safe mode. */
export function useHasFields(): boolean {
  return siteApi.useRemotesQuery().data?.some((remote) => remote.has_fields) ?? false;
}

export function useRemotesInSlot(name: SlotName): Remote[] {
  return useRemotes().filter(({ slots }) => slots.includes(name));
}

interface SlotProps<Name extends SlotName> {
  name: Name;
  props?: PropsOf<Name>;
  /** Says which plugins may fill it. */
  only?: (remote: Remote) => boolean;
  essential?: boolean;
}

/** A place that plugins fill from either half, in the admin's order. */
export function Slot<Name extends SlotName>({ name, props, only, essential }: SlotProps<Name>): ReactNode {
  return useRemotes().map((remote) => {
    const { subject } = (props ?? {}) as { subject?: SubjectRef };
    const view = remote.views.includes(name) && (
      <SlotView key={remote.folder} slug={remote.slug_name} name={name} id={subject?.wireId} />
    );
    if (!remote.slots.includes(name) || only?.(remote) === false) return view;
    return (
      <RemotePart
        key={remote.folder}
        remote={remote}
        essential={essential}
        pick={({ slots }) => slots?.[name]}
        props={props}
        view={view}
      />
    );
  });
}
