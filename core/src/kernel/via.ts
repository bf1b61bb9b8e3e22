// Which plugins' writes have led to the work at hand. None of them is told of what follows, or asked about it, so every
// chain of plugins that react to each other ends.
import { AsyncLocalStorage } from 'node:async_hooks';

const chains = new AsyncLocalStorage<string[] | undefined>();

/** Their slugs, or undefined if a member or the site itself began the work. */
export const currentVia = (): string[] | undefined => chains.getStore();

/** Costs nothing until a plugin has written something. */
export function runVia<Result>(via: string[] | undefined, work: () => Result): Result {
  return via === currentVia() ? work() : chains.run(via, work);
}
