import type { ImportRun, Reply } from '@askloom/sdk/contract';
import { unixSeconds } from '../../kernel/clock';
import type { Site } from '../../modules/1-base/site';
import { importersOf, textsOf } from '../importers';
import { isWorking, type Run } from './model';

export function presentRun(run: Run): ImportRun {
  const { name, bytes, received, status } = run;
  return {
    ...{ id: String(run.id), name, bytes, received, status },
    importer: run.importer ?? '',
    options: JSON.parse(run.options) as ImportRun['options'],
    is_confirmed: run.isConfirmed,
    progress: JSON.parse((isWorking(run) && run.progress) || 'null') as ImportRun['progress'],
    report: JSON.parse(run.report ?? 'null') as ImportRun['report'],
    error: run.error ?? '',
    updated_at: unixSeconds(run.updatedAt),
  };
}

export function presentImporters(site: Site, language: string): Reply<'GET admin/imports'>['importers'] {
  return importersOf(site).map((importer) => {
    const text = textsOf(importer, site.languages.translator(language), language);
    return {
      name: importer.name,
      title: text(importer.title),
      description: text(importer.description),
      options: Object.entries(importer.options ?? {}).map(([name, { title, description, format = 'text' }]) => ({
        name,
        title: text(title),
        description: description ? text(description) : '',
        format,
      })),
    };
  });
}
