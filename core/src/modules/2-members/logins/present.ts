import type { Agent, Connector, NamedLink, OutsideLink } from '@askloom/sdk/contract';
import type { Provider } from '../../../host';
import type { Site } from '../../1-base/site';
import { keepsLocalAccounts } from '../accounts';
import { apiAddress } from './flows';

/** The providers beside the user center. One that replaces the local accounts leaves none. */
export function connectorsOf(site: Site): Provider[] {
  return keepsLocalAccounts(site) ? site.plugins.providers.all.filter(({ isCenter }) => !isCenter) : [];
}

export function presentConnector(site: Site, { name, label, icon = '' }: Provider): Connector {
  return { name: label, slug_name: name, icon, link: apiAddress(site, `connector/login/${name}`) };
}

export function presentLink({ label, url, icon = '' }: OutsideLink): NamedLink {
  return { name: label, label, url, icon };
}

export function presentAgent(site: Site): Agent {
  const { center } = site.plugins.providers;
  if (!center) return { enabled: false, agent_info: null };
  const { url = '', links = [], app = '', ...can } = center.userCenter;
  return {
    enabled: true,
    agent_info: {
      name: center.name,
      display_name: center.label,
      icon: center.icon ?? '',
      url,
      login_redirect_url: apiAddress(site, 'user-center/login/redirect'),
      sign_up_redirect_url: apiAddress(site, 'user-center/sign-up/redirect'),
      enabled_original_user_system: can.keepsLocalAccounts ?? false,
      control_center: links.map(presentLink),
      qr_code: can.qrCode ?? false,
      app,
      user_status_agent_enabled: can.ownsStatus ?? false,
      user_role_agent_enabled: can.ownsRole ?? false,
      rank_agent_enabled: can.ownsReputation ?? false,
    },
  };
}
