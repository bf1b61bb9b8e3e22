/** How often a member's page asks for news, and so learns of notifications, a suspension or maintenance. */
export const NEWS_POLL_MS = 3000;
/** The longest wait before a script that failed to come is asked for again. */
export const RETRY_MS = 8000;

/** Runs in the browser before the page's scripts. Timers go on as usual, and `pageTimers` lets a test set them off. */
export function trackTimers() {
  const { setTimeout, setInterval, clearTimeout } = window;
  const pending = new Map();
  let intervalsRun = true;

  window.setTimeout = (handler, delay = 0, ...args) => {
    const run = () => {
      window.clearTimeout(id);
      handler(...args);
    };
    const id = setTimeout(run, delay);
    pending.set(id, { run, delay });
    return id;
  };
  window.setInterval = (handler, delay = 0, ...args) => {
    const run = () => intervalsRun && handler(...args);
    const id = setInterval(run, delay);
    pending.set(id, { run, delay });
    return id;
  };
  window.clearTimeout = window.clearInterval = (id) => {
    pending.delete(id);
    clearTimeout(id);
  };

  window.pageTimers = {
    fire(upToMs) {
      const due = [...pending].filter(([, { delay }]) => delay <= upToMs);
      for (const [id, { run }] of due) if (pending.has(id)) run();
      return due.length;
    },
    stopIntervals: () => void (intervalsRun = false),
  };
}
