const FIRST_WAIT_MS = 1000;

/**
 * For a chunk that nobody is waiting on. While the network or the site is away, it is asked for ever less often,
 * where a failure would take the open page with it.
 */
export function loadEventually<Chunk>(load: () => Promise<Chunk>, waitMs = FIRST_WAIT_MS): Promise<Chunk> {
  return load().catch(async () => {
    await new Promise((resolve) => setTimeout(resolve, waitMs));
    return loadEventually(load, 2 * waitMs);
  });
}
