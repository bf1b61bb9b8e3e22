import { countAllDue } from './jobs';
import type { Kernel } from './kernel';

/** The process's figures in Prometheus's text format. */
export async function metricsText({ db, clock }: Kernel): Promise<string> {
  const { user, system } = process.cpuUsage();
  const figures: [name: string, type: string, help: string, value: number][] = [
    ['process_cpu_seconds_total', 'counter', 'User and system CPU time, without the plugins.', (user + system) / 1e6],
    ['process_resident_memory_bytes', 'gauge', 'Resident memory, without the plugins.', process.memoryUsage.rss()],
    [
      'askloom_database_reads_total',
      'counter',
      'Queries that pages and calls have made outside transactions.',
      db.tally.reads,
    ],
    ['askloom_jobs_due', 'gauge', 'Background jobs that are waiting or running.', await countAllDue(db.aside, clock())],
  ];
  return figures
    .map(([name, type, help, value]) => `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${name} ${value}\n`)
    .join('');
}
