// The last failure of each task, for the admin, whichever node it happened on.
import type { AiHost } from './host';
import type { Problem, Task } from './types';

const TASKS: Task[] = ['index', 'search', 'summary'];

const keyOf = (task: Task): string => `problem:${task}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export async function noteProblem(host: AiHost, task: Task, error: unknown): Promise<void> {
  const message = messageOf(error);
  host.log.warn(`${task}: ${message}`);
  await host.collection<Problem>('state').put(keyOf(task), { task, message, at: host.now() });
}

export async function readProblems(host: AiHost): Promise<Problem[]> {
  const problems = await Promise.all(TASKS.map((task) => host.collection<Problem>('state').get(keyOf(task))));
  return problems.filter((problem) => problem !== null);
}

export async function forgetProblems(host: AiHost): Promise<void> {
  await Promise.all(TASKS.map((task) => host.collection('state').delete(keyOf(task))));
}
