import { type LOGIN_REDIRECTS, type Reason, routeOf } from '@askloom/sdk/contract';
import { type Request, type Response, Router } from 'express';
import type { Provider } from '../../../host';
import { MINUTE } from '../../../kernel/clock';
import { Refusal } from '../../../kernel/errors';
import { basePathOf, callerOf, cookieFor, cookieIn, httpCallerOf, readWholeQuery } from '../../../kernel/http';
import { addressOf, browserLanguage, type Site } from '../../1-base/site';
import { countLoginStart } from '../rate-limits';
import { finishLogin } from './finish-login';
import { apiAddress, beginFlow, callbackOf, isUnderWay } from './flows';
import { postAgain, readForm } from './posted-forms';
import { connectorsOf } from './present';

/** Gives the address to go on to, unless it has answered by itself. */
type Step = (provider: Provider, request: Request, response: Response) => Promise<string | undefined>;

/** Marks a browser whose login was started for it, until that login comes back. */
const RESTARTED = 'login_restarted';

/** The page for a login that failed. The shell goes by the reason, since anyone can write the rest of an address. */
function failurePage(site: Site, { reason, text }: Refusal, isCenter: boolean, request: Request): string {
  const pages: Partial<Record<Reason, string>> = isCenter
    ? { 'error.login.unverified_address': '/user-center/auth-failed', 'base.not_found': '/404' }
    : {};
  const language = browserLanguage(site, callerOf(request).language, request.headers.cookie);
  const msg = site.languages.translator(language)(text.key, text.values);
  return pages[reason] ?? `/50x?${new URLSearchParams({ reason, msg }).toString()}`;
}

/** The addresses that a browser passes through to log in elsewhere. None ends in an envelope, whatever happens. */
export function loginRedirects(site: Site): Router {
  const markRestarted = (response: Response, lifetimeMs: number): void =>
    void response.append('Set-Cookie', cookieFor(site.settings.current.general.site_url, RESTARTED, '1', lifetimeMs));

  const leave =
    (intent: 'login' | 'sign-up'): Step =>
    async (provider, request, response) => {
      const caller = httpCallerOf(request, response);
      // The cookie must be set for the host that the provider sends the browser back to.
      const { host } = new URL(site.settings.current.general.site_url);
      const again = request.query.again !== undefined;
      if (request.host !== host && request.query.moved === undefined)
        return addressOf(site, `${request.path}?moved${again ? '&again' : ''}`);
      countLoginStart(site, caller.ip);
      if (request.query.restarted !== undefined) {
        // A provider that never hands the state back would send the browser round for ever.
        if (cookieIn(caller.cookies, RESTARTED)) throw new Refusal('error.login.lapsed');
        markRestarted(response, MINUTE);
      }
      return beginFlow(site, caller, provider, { intent, again });
    };
  const comeBack: Step = async (provider, request, response) =>
    addressOf(site, await finishLogin(site, provider, readWholeQuery(request), httpCallerOf(request, response)));
  const comeBackWithForm: Step = async (provider, request, response) => {
    const form = await readForm(request, response);
    const state = form[provider.stateField ?? 'state'] ?? '';
    if (request.query.resent !== undefined) {
      markRestarted(response, 0);
      return addressOf(site, await finishLogin(site, provider, { ...form, state }, httpCallerOf(request, response)));
    }
    if (await isUnderWay(site, provider, state))
      return void postAgain(site, request, response, form, `${callbackOf(site, provider)}?resent`);
    // An answer that nobody asked for, as from a tile in the provider's portal, proves nothing about this browser.
    const start = provider.isCenter ? 'user-center/login/redirect' : `connector/login/${provider.name}`;
    return `${apiAddress(site, start)}?restarted`;
  };

  const steps: Record<keyof typeof LOGIN_REDIRECTS, Step> = {
    'GET connector/login/{name}': leave('login'),
    'GET connector/redirect/{name}': comeBack,
    'POST connector/redirect/{name}': comeBackWithForm,
    'GET user-center/login/redirect': leave('login'),
    'GET user-center/sign-up/redirect': leave('sign-up'),
    'GET user-center/login/callback': comeBack,
    'POST user-center/login/callback': comeBackWithForm,
    'GET user-center/sign-up/callback': comeBack,
  };

  const router = Router();
  for (const [name, step] of Object.entries(steps)) {
    const isCenter = name.includes('user-center');
    const { method, path } = routeOf(name);
    router[method === 'GET' ? 'get' : 'post'](path.replace('{name}', ':name'), async (request, response) => {
      const provider = isCenter
        ? site.plugins.providers.center
        : connectorsOf(site).find((one) => one.name === request.params.name);
      try {
        if (!provider) throw new Refusal('base.not_found');
        const next = await step(provider, request, response.set('Cache-Control', 'no-store'));
        if (next) response.redirect(next);
      } catch (error) {
        if (!(error instanceof Refusal)) site.log.error({ err: error, call: name }, 'A login failed');
        const page = failurePage(
          site,
          error instanceof Refusal ? error : new Refusal('base.unknown'),
          isCenter,
          request,
        );
        response.redirect(basePathOf(site.settings.current.general.site_url) + page);
      }
    });
  }
  return router;
}
