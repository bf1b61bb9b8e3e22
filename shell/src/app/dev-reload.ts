// Part of development builds only. `npm run dev` restarts the site after each change, and the page then reloads.
const POLL_MS = 300;

let wasDown = false;

async function poll(): Promise<void> {
  const response = await fetch('/healthz').catch(() => undefined);
  if (response?.ok && wasDown) location.reload();
  wasDown = !response?.ok;
}

setInterval(() => void poll(), POLL_MS);
