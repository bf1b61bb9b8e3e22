import { fork, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { SECOND } from '../kernel/clock';
import type { Log } from '../kernel/log';
import { Channel, DeadlineError } from './channel';

const HEAP_LIMIT_MB = 256;
const PING_DEADLINE_MS = SECOND;
const STOP_GRACE_MS = SECOND;

/** One run of a plugin's server half, from fork to exit. */
export class PluginProcess {
  /** Resolves, with the reason, when the process has gone. */
  readonly ended: Promise<Error>;
  private readonly child: ChildProcess;
  private readonly channel: Channel;
  private readonly calls = new Set<Promise<unknown>>();
  private killedFor?: Error;

  constructor(runnerFile: string, log: Log, serve: (service: string, input: unknown) => Promise<unknown>) {
    this.child = fork(runnerFile, {
      env: {},
      execArgv: [`--max-old-space-size=${HEAP_LIMIT_MB}`, '--max-semi-space-size=2'],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    // A message that cannot be sent needs no handling of its own: the exit that caused it fails the call.
    this.channel = new Channel((message) => this.child.send(message, () => undefined), serve);
    this.child.on('message', (message) => this.channel.receive(message));

    const { stdout, stderr } = this.child;
    if (stdout) createInterface(stdout).on('line', (line) => log.info(line));
    if (stderr) createInterface(stderr).on('line', (line) => log.warn(line));

    this.ended = new Promise<Error>((resolve) => {
      this.child.on('error', resolve);
      this.child.once('exit', (code, signal) => {
        resolve(this.killedFor ?? new Error(`Its process ended with ${signal ?? `code ${code}`}`));
      });
    });
    void this.ended.then((reason) => this.channel.close(reason));
  }

  async call(method: string, input: unknown, deadlineMs: number): Promise<unknown> {
    const call = this.channel.request(method, input, deadlineMs);
    this.calls.add(call);
    try {
      return await call;
    } catch (error) {
      // One slow call leaves the others alone. A process that cannot even answer a ping is stuck.
      if (error instanceof DeadlineError)
        this.channel.request('ping', null, PING_DEADLINE_MS).catch(() => this.kill(error));
      throw error;
    } finally {
      this.calls.delete(call);
    }
  }

  kill(reason: Error): void {
    this.killedFor ??= reason;
    this.child.kill('SIGKILL');
  }

  /** Lets the calls in flight finish first. */
  async stop(): Promise<void> {
    await Promise.allSettled(this.calls);
    if (this.child.connected) this.child.disconnect();
    const deadline = setTimeout(() => this.kill(new Error('It did not exit when asked')), STOP_GRACE_MS);
    await this.ended;
    clearTimeout(deadline);
  }
}
