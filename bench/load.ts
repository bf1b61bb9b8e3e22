import { spawn } from 'node:child_process';
import { once } from 'node:events';
import autocannon from 'autocannon';
import { cpuMsOf } from './processes';

export interface Work {
  /** Gives the path of each next request. */
  path: (turn: number) => string;
  token?: string;
  headers?: Record<string, string>;
  /** Requests a second; as many as are answered, without this. */
  rate?: number;
  /** How many requests make one piece of the work. */
  calls?: number;
}

export interface Server {
  url: string;
  pids: () => number[];
}

const CONNECTIONS = 10;
const WARM_UP_REQUESTS = 3000;

/** Goes on from one run to the next, so that a run never finds what the warm-up left in a cache. */
let turn = 0;

export async function load(
  { url }: Server,
  { path: pathOf, token, headers, rate }: Work,
  seconds: number,
): Promise<autocannon.Result> {
  const result = await autocannon({
    url,
    connections: CONNECTIONS,
    duration: seconds,
    ...(rate && { overallRate: rate, ignoreCoordinatedOmission: true }),
    sampleInt: 100,
    timeout: 60,
    headers: { ...headers, ...(token && { authorization: token }) },
    requests: [{ setupRequest: (request) => ({ ...request, path: pathOf((turn += 1)) }) }],
  });
  if (result.non2xx + result.errors > 0)
    throw new Error(`${result.non2xx + result.errors} requests like ${pathOf(0)} failed`);
  return result;
}

/** Milliseconds of the server's CPU for one piece of the work, once the code has warmed up. */
export async function costOf(server: Server, work: Work, seconds: number, { isWarm = false } = {}): Promise<number> {
  for (let [round, count] = [0, 0]; !isWarm && round < 8 && count < WARM_UP_REQUESTS; round += 1)
    count += (await load(server, work, seconds / 2)).requests.total;
  const before = cpuMsOf(server.pids());
  const { requests } = await load(server, work, seconds);
  return ((cpuMsOf(server.pids()) - before) / requests.total) * (work.calls ?? 1);
}

/** The unit: an Express app with one route, which answers with a little JSON. */
export async function startBareExpress(): Promise<Server & { stop: () => void }> {
  const program = `const server = require('express')().get('/', (_, response) => response.json({ ok: true }))
    .listen(0, '127.0.0.1', () => console.log(String(server.address().port)))`;
  const child = spawn(process.execPath, ['-e', program]);
  const [port] = (await once(child.stdout, 'data')) as [Buffer];
  return { url: `http://127.0.0.1:${port.toString().trim()}`, pids: () => [child.pid ?? 0], stop: () => child.kill() };
}
