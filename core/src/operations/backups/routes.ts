import { rm } from 'node:fs/promises';
import { Router } from 'express';
import { HOUR } from '../../kernel/clock';
import { Refusal } from '../../kernel/errors';
import { type Api, readWholeQuery } from '../../kernel/http';
import { firstJobOf } from '../../kernel/jobs';
import { digest, newSecret } from '../../kernel/secrets';
import { audit, changeSettings } from '../../modules/1-base/audit';
import { addressOf, type Site } from '../../modules/1-base/site';
import { issueTicket, readTicket, spendTicket } from '../../modules/2-members/logins';
import { backUpIfDue, backupPath, listBackups, MAKE_BACKUP, makeBackup, requestBackup } from './stored-backups';

async function ensureStored(site: Site, name: string): Promise<void> {
  if (!(await listBackups(site)).some((backup) => backup.name === name)) throw new Refusal('base.not_found');
}

export async function setUpBackups(site: Site, api: Api): Promise<void> {
  const { db, jobs, settings } = site;
  jobs.handle(MAKE_BACKUP, ({ scheduled }) => makeBackup(site, scheduled));
  await jobs.repeat('backups-due', HOUR, () => backUpIfDue(site));

  api.on('GET admin/backups', async () => {
    const job = await firstJobOf(db, MAKE_BACKUP.name);
    return { list: await listBackups(site), running: job?.lastError === null, error: job?.lastError ?? '' };
  });

  api.on('POST admin/backup', ({ viewer }) =>
    db.write(async (tx) => {
      await requestBackup(site, tx, false);
      await audit(site, tx, viewer.id, 'settings.backup_made');
    }),
  );

  api.on('DELETE admin/backup', async ({ viewer, input: { name } }) => {
    await ensureStored(site, name);
    await db.write((tx) => audit(site, tx, viewer.id, 'settings.backup_deleted', { label: name }));
    await rm(backupPath(site, name), { force: true });
  });

  // A browser cannot send a token with a download, so it gets an address that works once.
  api.on('POST admin/backup/link', async ({ viewer, input: { name } }) => {
    await ensureStored(site, name);
    const key = newSecret();
    await db.write(async (tx) => {
      await issueTicket(site, tx, 'download', digest(key), { name });
      await audit(site, tx, viewer.id, 'settings.backup_downloaded', { label: name });
    });
    return { url: addressOf(site, `/backup-download?key=${key}`) };
  });

  api.on('GET admin/setting/backups', () => settings.current.backups);
  api.on('PUT admin/setting/backups', async ({ viewer, input }) => {
    await db.write((tx) => changeSettings(site, tx, viewer.id, 'backups', input));
    await backUpIfDue(site);
  });
}

export function backupDownloads(site: Site): Router {
  return Router().get('/backup-download', async (request, response) => {
    const { key = '' } = readWholeQuery(request);
    const ticket = await readTicket(site, site.db, 'download', key);
    if (!ticket || !(await site.db.write((tx) => spendTicket(tx, key)))) throw new Refusal('base.not_found');
    response
      .attachment(ticket.name)
      .sendFile(ticket.name, { root: backupPath(site), cacheControl: false, headers: { 'Cache-Control': 'no-store' } });
  });
}
