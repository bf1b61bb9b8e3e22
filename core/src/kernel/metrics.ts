import { Router } from 'express';
import { countAllDue } from './jobs/store';
import type { Kernel } from './kernel';

/** A value, or one for each set of labels. */
type Figure = [name: string, help: string, value: number | Record<string, number>];

function textOf([name, help, value]: Figure): string {
  const samples = Object.entries(typeof value === 'number' ? { '': value } : value);
  const type = name.endsWith('_total') ? 'counter' : 'gauge';
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n${samples.map(([labels, one]) => `${name}${labels} ${one}\n`).join('')}`;
}

/** Counts the requests that pass, and serves this process's figures in Prometheus's text format. */
export function metricsRoutes({ db, clock }: Kernel, failingPlugins: () => number): Router {
  const replies: Record<string, number> = {};
  let seconds = 0;

  return Router()
    .get('/metrics', async (_request, response) => {
      const { user, system } = process.cpuUsage();
      const figures: Figure[] = [
        ['process_cpu_seconds_total', 'User and system CPU time, without the plugins.', (user + system) / 1e6],
        ['process_resident_memory_bytes', 'Resident memory, without the plugins.', process.memoryUsage.rss()],
        ['askloom_replies_total', 'HTTP replies, by status.', replies],
        ['askloom_reply_seconds_total', 'The time that those replies took.', seconds],
        [
          'askloom_database_reads_total',
          'Queries that pages and calls have made outside transactions.',
          db.tally.reads,
        ],
        [
          'askloom_jobs_due',
          'Background jobs that are waiting or running; NaN while the database is down.',
          await countAllDue(db.backgroundReader, clock()).catch(() => NaN),
        ],
        ['askloom_plugins_failing', 'Enabled plugins that are down, or whose last call failed.', failingPlugins()],
      ];
      response.type('text').send(figures.map(textOf).join(''));
    })
    .use((_request, response, next) => {
      const startedAt = performance.now();
      response.once('finish', () => {
        const labels = `{status="${response.statusCode}"}`;
        replies[labels] = (replies[labels] ?? 0) + 1;
        seconds += (performance.now() - startedAt) / 1000;
      });
      next();
    });
}
