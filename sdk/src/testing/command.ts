import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';

/** What a command printed, and how it ended. */
export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcess;
  /** Fills as the command prints. */
  outcome: Outcome;
  ended: Promise<Outcome>;
}

/** `ASKLOOM_BIN`, else the path that the project's package.json has under `config.askloom`, else the installed package. */
function askloomBin(): string {
  const project = (): { config?: { askloom?: string } } => JSON.parse(readFileSync('package.json', 'utf8')) as object;
  const bin = process.env.ASKLOOM_BIN ?? project().config?.askloom ?? 'node_modules/askloom/dist/core/cli.js';
  if (!existsSync(bin)) throw new Error(`There is no Askloom at ${bin}. Set ASKLOOM_BIN to its dist/core/cli.js.`);
  return bin;
}

/** Starts the real command. Of this process's environment it gets only the `PATH`. */
export function spawnAskloom(args: string[], env: NodeJS.ProcessEnv = {}): Running {
  const bin = askloomBin();
  const child = spawn(process.execPath, [bin, ...args], { env: { PATH: process.env.PATH, ...env } });

  const outcome: Outcome = { code: null, stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text: string) => (outcome[stream] += text));
  }
  const ended = once(child, 'close').then(() => Object.assign(outcome, { code: child.exitCode }));
  return { child, outcome, ended };
}

/** Runs a command to its end, with this as its standard input. */
export function runAskloom(args: string[], env?: NodeJS.ProcessEnv, input = ''): Promise<Outcome> {
  const { child, ended } = spawnAskloom(args, env);
  child.stdin?.on('error', () => undefined).end(input);
  return ended;
}

/** Below the ports that the system hands to outgoing connections, so that none takes it during a restart. */
const PORTS = { first: 20_000, count: 12_000 };

/** A loopback port that nothing listens on. */
export async function freePort(): Promise<number> {
  const probe = createServer().listen(PORTS.first + Math.floor(Math.random() * PORTS.count), '127.0.0.1');
  try {
    await once(probe, 'listening');
  } catch {
    return freePort();
  }
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
