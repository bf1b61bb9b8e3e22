import { type ComponentType, createElement, lazy, useState } from 'react';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 8000;

async function loadEventually<Part>(load: () => Promise<Part>): Promise<Part> {
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
    try {
      return await load();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}

/**
 * A part of a page that is a chunk of its own. While the network or the site is away, it stays suspended and is asked
 * for again. With React's own `lazy`, the failure would take the open page and its typed text along.
 */
export function lazyPart<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  return lazy(async () => ({ default: await loadEventually(load) }));
}

export type Loads = (() => Promise<unknown>)[];

/** A lazy part that can be in a first HTML. Once what it adds to `loads` has run, it no longer suspends. */
export function earlyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  loads: Loads,
): ComponentType<Props> {
  let latest = lazyPart(load);
  loads.push(async () => (latest = await load()));
  return function EarlyPart(props) {
    const [Part] = useState(() => latest);
    return createElement(Part, props);
  };
}

const memberParts: Loads = [];

/** A lazy part that is in a member's first HTML. */
export function memberPart<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  return earlyPart(load, memberParts);
}

/** Loads those of the chunks that are in use, so that none suspends. One that fails is left to try by itself. */
export function loadMemberParts(): Promise<unknown> {
  return Promise.allSettled(memberParts.map((load) => load()));
}
