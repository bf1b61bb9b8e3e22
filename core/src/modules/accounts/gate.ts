import type { Access } from '@askloom/sdk/contract';
import { sql } from '../../kernel/database';
import { Refusal } from '../../kernel/errors';
import { ACCESS_CHECKS, type Gate, type Viewer } from '../../kernel/http';
import { digest } from '../../kernel/secrets';
import { isShutOutOf, type Site } from '../site';
import { viewerOf } from './sessions';
import { followCenter } from './user-center';
import { visitTokenIn } from './visits';

const CLOSED_FOR_MAINTENANCE: Access[] = ['optional', 'activated', 'staff'];

async function holderOf(site: Site, token: string): Promise<Viewer> {
  const session = sql`token_hash = ${digest(token)}`;
  const viewer = await viewerOf(site, session);
  return viewer && (await followCenter(site, viewer.id)) ? viewerOf(site, session) : viewer;
}

/** Whose `visit` cookie a request carries. That opens uploads, and never a call. */
export async function visitorOf(site: Site, cookies?: string): Promise<Viewer> {
  const token = visitTokenIn(cookies);
  return token ? await viewerOf(site, sql`visit_hash = ${digest(token)}`) : undefined;
}

export function gateOf(site: Site): Gate {
  return async (access, { token, forPlugin }) => {
    const viewer = token ? await holderOf(site, token) : undefined;
    if (CLOSED_FOR_MAINTENANCE.includes(access) && !forPlugin && isShutOutOf(site, viewer))
      throw new Refusal('error.site.maintenance');
    ACCESS_CHECKS[access]({
      viewer,
      hasToken: token !== '',
      isPrivate: site.settings.current.login.login_required && !forPlugin,
    });
    return viewer;
  };
}
