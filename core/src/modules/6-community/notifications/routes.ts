import { type MailKind, MAX_KEY } from '@askloom/sdk/contract';
import { Router } from 'express';
import { type Api, pageRange, readWholeQuery } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import type { Access } from '../../3-content/access';
import { recordAchievements } from './achievements';
import { choicesOf, choose, MAIL_KINDS, unsubscribe } from './choices';
import { fillInboxes } from './inbox';
import { type Notification, notifications } from './model';
import { sendNoticeMails } from './notice-mail';
import { provideNotices } from './plugin-notices';
import { sendPostMails } from './post-mail';
import { notificationPresenter, presentStatus } from './present';
import { listNotifications } from './queries';
import { mailNewQuestions } from './question-mail';
import { declareRetention } from './retention';

function entryRoutes(site: Site, api: Api<Access>): void {
  const change = (userId: number, where: Partial<Notification>, changes: Partial<Notification>): Promise<void> =>
    site.db.write((tx) => tx.update(notifications, { ...where, userId }, changes));

  api.on('GET notification/page', async (context) => {
    const { access, input } = context;
    const { count, rows } = await listNotifications(
      site,
      access,
      { tab: input.type, group: input.inbox_type },
      pageRange(input),
    );
    return { count, list: rows.map(await notificationPresenter(site, context, rows)) };
  });

  api.on('GET notification/status', ({ access, t }) => presentStatus(site, access, t));

  api.on('PUT notification/status', async ({ access, viewer, input, t }) => {
    await change(viewer.id, { tab: input.type, unseen: true }, { unseen: false });
    return presentStatus(site, access, t);
  });

  api.on('PUT notification/read/state', async ({ viewer, input }) => {
    await change(viewer.id, { id: Math.min(Number(input.id), MAX_KEY) }, { isRead: true, unseen: false });
    return {};
  });

  api.on('PUT notification/read/state/all', async ({ viewer, input }) => {
    await change(viewer.id, { tab: input.type, isRead: false }, { isRead: true });
    return {};
  });
}

function choiceRoutes(site: Site, api: Api): void {
  api.on('GET user/notification/config', async ({ viewer }) => {
    const wanted = await choicesOf(site.db, viewer.id);
    const channels = MAIL_KINDS.map((kind) => [kind, { key: 'email', enable: wanted[kind] }]);
    return Object.fromEntries(channels) as Record<MailKind, { key: 'email'; enable: boolean }>;
  });
  api.on('PUT user/notification/config', ({ viewer, input }) =>
    site.db.write(async (tx) => {
      for (const kind of MAIL_KINDS) if (input[kind]) await choose(tx, viewer.id, kind, input[kind].enable);
    }),
  );
  api.on('PUT user/notification/unsubscribe', ({ input }) => unsubscribe(site, input.code));
}

export function setUpNotifications(site: Site, api: Api<Access>): void {
  entryRoutes(site, api);
  choiceRoutes(site, api);
  fillInboxes(site);
  recordAchievements(site);
  mailNewQuestions(site);
  sendPostMails(site);
  provideNotices(site);
  sendNoticeMails(site);
  declareRetention(site);
}

/** A mail program unsubscribes by posting to the link (RFC 8058). Opening it only shows a page, since scanners open links. */
export function unsubscribeRoute(site: Site): Router {
  return Router().post('/users/unsubscribe', async (request, response) => {
    await unsubscribe(site, readWholeQuery(request).code ?? '');
    response.sendStatus(200);
  });
}
