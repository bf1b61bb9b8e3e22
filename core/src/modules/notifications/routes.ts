import type { MailKind } from '@askloom/sdk/contract';
import { Router } from 'express';
import { readWholeQuery, type Api } from '../../kernel/http';
import type { Site } from '../site';
import { choicesOf, choose, MAIL_KINDS, unsubscribe } from './choices';
import { POST_MAIL, queuePostMails, sendPostMail } from './post-mail';

export function setUpNotifications(site: Site, api: Api): void {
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

  site.outbox.subscribe('post-mail', ['answer.posted', 'question.invited'], (events) => queuePostMails(site, events));
  site.jobs.handle(POST_MAIL, (mail) => sendPostMail(site, mail));
}

/** A mail program unsubscribes by posting to the link (RFC 8058). Opening it only shows a page, since scanners open links. */
export function unsubscribeRoute(site: Site): Router {
  return Router().post('/users/unsubscribe', async (request, response) => {
    await unsubscribe(site, readWholeQuery(request).code ?? '');
    response.sendStatus(200);
  });
}
