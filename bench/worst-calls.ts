import { CALLS, requestOf } from '@askloom/sdk/contract';
import { startSite, type TestSite } from '@askloom/sdk/testing';
import { cpuMsOf, familyOf } from './processes';
import { worstAddresses, worstCalls } from './worst-calls-inputs';
import { addHeavyContent } from './worst-calls-site';

interface Visit {
  label: string;
  path: string;
  method?: string;
  body?: string;
  plugin?: string;
}

const LABEL_WIDTH = 52;

/** The status, the CPU time of the site and its plugins, and the size of the reply. */
async function measure(site: TestSite, { method, path, body }: Visit, turn: number): Promise<string> {
  const url = new URL(site.url + path);
  // As a crawler could, so that no reply comes from the visitors' cache.
  url.searchParams.set('turn', String(turn));
  const pids = familyOf(site.pid ?? 0);
  const before = cpuMsOf(pids);
  const response = await fetch(url, { method, body, headers: { 'Content-Type': 'application/json' } });
  const { byteLength } = await response.arrayBuffer();
  const ms = cpuMsOf(pids) - before;
  return `${response.status} ${String(ms).padStart(6)} ms ${(byteLength / 1024).toFixed(0).padStart(6)} KB`;
}

async function report(site: TestSite, visit: Visit): Promise<void> {
  const switchPlugin = async (enabled: boolean): Promise<void> => {
    if (visit.plugin) await site.admin.call('PUT admin/plugin/status', { plugin_slug_name: visit.plugin, enabled });
  };
  await switchPlugin(true);
  console.log(visit.label.padEnd(LABEL_WIDTH), await measure(site, visit, 1), '  ', await measure(site, visit, 2));
  await switchPlugin(false);
}

function ensureCoversVisitors(names: string[]): void {
  const missing = Object.entries(CALLS).flatMap(([name, { access }]) =>
    (access === 'public' || access === 'optional') && !names.includes(name) ? name : [],
  );
  if (missing.length > 0) throw new Error(`Add these calls to bench/worst-calls-inputs.ts: ${missing.join(', ')}`);
}

/** Makes each call that is open to visitors twice, with its costliest input, and prints what each time took. */
export async function benchWorstCalls(): Promise<void> {
  const site = await startSite();
  try {
    const content = await addHeavyContent(site);
    const calls = worstCalls(content, site.admin.username);
    ensureCoversVisitors(Object.keys(calls));

    console.log('Status, CPU time of the site and its plugins (not of PostgreSQL), and size of the reply');
    console.log(''.padEnd(LABEL_WIDTH), 'First call'.padEnd(26), 'Repeated');
    for (const [name, cases] of Object.entries(calls)) {
      for (const { what, input, plugin } of cases)
        await report(site, { label: what ? `${name}, ${what}` : name, plugin, ...requestOf(name, input) });
    }
    for (const { what, path, plugin } of worstAddresses(content, site.admin.username))
      await report(site, { label: what ?? path, path, plugin });
  } finally {
    await site.dispose();
  }
}
