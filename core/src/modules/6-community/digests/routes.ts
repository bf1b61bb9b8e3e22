import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { chooseFrequency } from './choose-frequency';
import { digests } from './model';
import { sendDigestsWhenDue } from './queue';

export async function setUpDigests(site: Site, api: Api): Promise<void> {
  api.on('GET user/notification/digest', async ({ viewer }) => ({
    frequency: (await site.db.find(digests, { userId: viewer.id }))?.frequency ?? 'each',
  }));
  api.on('PUT user/notification/digest', ({ viewer, input }) => chooseFrequency(site, viewer.id, input.frequency));
  await sendDigestsWhenDue(site);
}
