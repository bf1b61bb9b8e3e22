import { type ChildProcess, fork } from 'node:child_process';
import { SECOND } from '../../../../kernel/clock';
import { Busy } from '../../../../kernel/work-queue';
import type { ImageReply, ImageResult, ImageTask } from './tasks';

const DEADLINE_MS = 30 * SECOND;
const IDLE_MS = 5 * SECOND;
/** What one image leaves behind must not count against the next one's memory cap. */
const MAX_REUSED_MB = 100;
const LAST_WORDS_LENGTH = 1000;

/** What the signal that ended a process says about its image. The deadline and the memory cap both send SIGKILL. */
const RESULTS_BY_SIGNAL: Partial<Record<NodeJS.Signals, ImageResult>> = {
  SIGKILL: 'too_complex',
  SIGSEGV: 'damaged',
  SIGABRT: 'damaged',
};

interface Child {
  process: ChildProcess;
  /** Resolves when it has gone, with what it last wrote to standard error. */
  ended: Promise<string>;
  /** Ends the wait for the present task, with the reply or with those last words. */
  settle?: (outcome: ImageReply | string) => void;
}

/** A child process that starts when there is an image, and ends when there is none. Give it one task at a time. */
export class ImageProcess {
  private child?: Child;
  private idleTimer?: NodeJS.Timeout;
  private isStopped = false;

  constructor(
    private readonly workerFile: string,
    private readonly deadlineMs = DEADLINE_MS,
  ) {}

  async run(task: ImageTask): Promise<ImageResult> {
    if (this.isStopped) throw new Busy();
    clearTimeout(this.idleTimer);
    const child = (this.child ??= this.start());
    const deadline = setTimeout(() => void this.end(), this.deadlineMs);
    const outcome = await new Promise<ImageReply | string>((resolve) => {
      child.settle = resolve;
      // A task that cannot be sent needs no handling of its own: the exit that caused it ends the wait.
      if (child.process.connected) child.process.send(task, () => undefined);
    });
    clearTimeout(deadline);
    if (typeof outcome === 'string') return this.resultOfExit(child, outcome);

    if (outcome.residentMb > MAX_REUSED_MB) await this.end();
    else this.idleTimer = setTimeout(() => void this.end(), IDLE_MS);
    return outcome.result;
  }

  /** For good: later tasks are refused. */
  stop(): Promise<void> {
    this.isStopped = true;
    return this.end();
  }

  private start(): Child {
    const process = fork(this.workerFile, {
      // Fixes the size from which glibc hands freed blocks straight back to the system.
      env: { MALLOC_MMAP_THRESHOLD_: String(2 ** 17) },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let lastWords = '';
    process.stderr?.on('data', (text: Buffer) => (lastWords = (lastWords + String(text)).slice(-LAST_WORDS_LENGTH)));
    const ended = new Promise<string>((resolve) => {
      process.on('error', ({ message }) => resolve(message)).once('close', () => resolve(lastWords));
    });
    const child: Child = { process, ended };
    process.on('message', (reply: ImageReply) => child.settle?.(reply));
    void ended.then((words) => {
      if (this.child === child) this.child = undefined;
      child.settle?.(words);
    });
    return child;
  }

  private async end(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    clearTimeout(this.idleTimer);
    child?.process.kill('SIGKILL');
    await child?.ended;
  }

  private resultOfExit({ process: { signalCode, exitCode } }: Child, lastWords: string): ImageResult {
    if (this.isStopped) throw new Busy();
    const result = signalCode && RESULTS_BY_SIGNAL[signalCode];
    if (!result) throw new Error(`The image process ended with ${signalCode ?? `code ${exitCode}`}: ${lastWords}`);
    return result;
  }
}
