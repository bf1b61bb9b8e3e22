// The host's services that act among members. `notify` is with the notifications.
import type { Api } from '../../../kernel/http';
import type { Site } from '../../1-base/site';
import { provideBot } from './bot';
import { provideGroups } from './groups';
import { provideMembers } from './members';
import { provideReputation } from './reputation';

export function setUpPluginServices(site: Site, api: Api): void {
  provideBot(site, api);
  provideMembers(site);
  provideGroups(site);
  provideReputation(site);
}
