import { MAX_KEY } from '@askloom/sdk/contract';
import { lastKeyOf, type Reader, reserveKeys, UNSYNCED } from '../../kernel/database';
import { OperatorError } from '../../kernel/errors';
import { audit } from '../../modules/1-base/audit';
import type { Site } from '../../modules/1-base/site';
import { texts } from '../../modules/1-base/texts';
import { users } from '../../modules/2-members/accounts';
import { refreshHotScores } from '../../modules/3-content/questions';
import { ImportBatch } from './batch';
import { type Import, importPlaces, imports } from './model';
import { Report } from './report';
import { untouchedSamples } from './samples';
import type { Plan, Progress, Source, Step } from './source';
import { Staging } from './staging';
import { renderBatch, storeBatch } from './store-batch';
import { withdrawSample } from './withdraw';

type Cursors = Record<string, { after: number; done: number } | undefined>;

export interface Outcome {
  status: 'imported' | 'repeated' | 'dry run';
  report: Report;
}

/** The samples that would lead the list of questions, where the plan does not clear the site anyway. */
async function samplesToRemove(db: Reader, plan: Plan, report: Report): Promise<number[]> {
  const ids = plan.clear ? [] : await untouchedSamples(db);
  if (ids.length > 0) report.notes.push(`The import deletes the untouched sample questions (${ids.length}).`);
  return ids;
}

async function begin(site: Site, plan: Plan, digest: string, report: Report): Promise<Import> {
  return site.db.write(async (tx) => {
    await tx.liftTimeouts();
    await plan.check?.(tx);
    for (const id of await samplesToRemove(tx, plan, report)) await withdrawSample(site, tx, id);
    const bases = (await plan.clear?.(tx)) ?? {
      postBase: await reserveKeys(tx, texts, plan.keys.posts),
      userBase: await reserveKeys(tx, users, plan.keys.users),
    };
    await audit(site, tx, null, 'settings.imported', { label: plan.identity });
    return tx.insert(imports, {
      source: plan.identity,
      digest,
      ...bases,
      cursors: '{}',
      report: JSON.stringify(report),
    });
  });
}

/** Each batch of each step that is still to do, with the cursors as they are after it. */
async function* batchesOf(steps: Step[], cursors: Cursors, progress: Progress): AsyncGenerator<ImportBatch> {
  for (const step of steps) {
    for (;;) {
      const { after, done } = cursors[step.name] ?? { after: -MAX_KEY, done: 0 };
      if (step.total > 0) progress(`Importing ${step.name}`, done, step.total);
      const batch = new ImportBatch();
      const ids = await step.pack(after, batch);
      const last = ids.at(-1);
      if (last === undefined) break;
      cursors[step.name] = { after: last, done: done + ids.length };
      yield batch;
    }
  }
}

async function load(site: Site, plan: Plan, record: Import, progress: Progress): Promise<Report> {
  const { source } = record;
  const report = new Report().absorb(JSON.parse(record.report) as Report);
  const cursors = JSON.parse(record.cursors) as Cursors;
  let stored = record.cursors;
  const steps = await plan.steps(record);
  for (const { name, outcome } of steps) if (outcome) cursors[name] = undefined;
  for await (const batch of batchesOf(steps, cursors, progress)) {
    for (const work of batch.before) await work();
    const bodies = await renderBatch(site, batch);
    const state = { cursors: JSON.stringify(cursors), report: JSON.stringify(report.absorb(batch.report)) };
    // A batch that a power cut loses is done again, since its cursor goes with it.
    await site.db.write(async (tx) => {
      if ((await tx.lock(imports, { source }))?.cursors !== stored)
        throw new OperatorError('This import is already running elsewhere.');
      await storeBatch(site, tx, batch, bodies);
      await tx.update(imports, { source }, state);
    }, UNSYNCED);
    stored = state.cursors;
  }
  report.notes.push(...steps.flatMap(({ outcome }) => outcome ?? []));
  return report;
}

async function finishJobs(site: Site, progress: Progress): Promise<void> {
  let most = 0;
  await site.jobs.finish((left) => progress('Indexing', (most = Math.max(most, left)) - left, most));
}

async function carryOut(
  site: Site,
  plan: Plan,
  digest: string,
  found: Report,
  { dryRun, progress }: Options,
): Promise<Outcome> {
  const earlier = await site.db.find(imports, { source: plan.identity });
  if (
    !earlier &&
    Math.max(
      plan.keys.posts + (await lastKeyOf(site.db, 'posts')),
      plan.keys.users + (await lastKeyOf(site.db, 'users')),
    ) >
      MAX_KEY / 2
  )
    throw new OperatorError('The ids in this source are larger than Askloom can hold.');
  if (earlier && earlier.digest !== digest) {
    const advice = earlier.finishedAt
      ? 'An import cannot be updated, so use a new site for these.'
      : 'Finish that import first.';
    throw new OperatorError(`This site has an import of other data from the same source. ${advice}`);
  }

  if (dryRun) {
    if (earlier?.finishedAt) return { status: 'repeated', report: new Report() };
    if (!earlier) await plan.check?.(site.db);
    if (!earlier) await samplesToRemove(site.db, plan, found);
    // Past every key, so that what looks at the site's own rows finds none.
    const steps = await plan.steps({ postBase: MAX_KEY - plan.keys.posts, userBase: 0 });
    for await (const batch of batchesOf(steps, {}, progress)) found.absorb(batch.report);
    return { status: 'dry run', report: found };
  }

  await site.db.driver.expectBulkWrites?.();
  const report = await load(site, plan, earlier ?? (await begin(site, plan, digest, found)), progress);
  await refreshHotScores(site);
  await site.db.driver.analyze();
  await finishJobs(site, progress);
  if (earlier?.finishedAt) return { status: 'repeated', report };
  report.notes.push(...found.notes);
  await site.db.write(async (tx) => {
    await tx.update(imports, { source: plan.identity }, { finishedAt: site.clock() });
    await tx.delete(importPlaces, { source: plan.identity });
  });
  return { status: 'imported', report };
}

interface Options {
  dryRun: boolean;
  progress: Progress;
}

/** The pipeline of every importer: stage the whole source, and only then load it, batch by batch. */
export async function runImport(site: Site, source: Source, options: Options): Promise<Outcome> {
  const staging = await Staging.open(site.config.dataDir);
  try {
    const found = new Report();
    const plan = await source(site, staging, found, options.progress);
    return await carryOut(site, plan, staging.digest(), found, options);
  } finally {
    await staging.close();
  }
}
