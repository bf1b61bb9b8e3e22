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

const memberParts: (() => Promise<unknown>)[] = [];

/** A lazy part that is in a member's first HTML. */
export function memberPart<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let latest = lazyPart(load);
  memberParts.push(async () => (latest = await load()));
  return function MemberPart(props) {
    const [Part] = useState(() => latest);
    return createElement(Part, props);
  };
}

/** Loads those of the chunks that are in use, so that none suspends. One that fails is left to try by itself. */
export function loadMemberParts(): Promise<unknown> {
  return Promise.allSettled(memberParts.map((load) => load()));
}
