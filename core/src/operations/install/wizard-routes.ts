import { type Request, type RequestHandler, Router } from 'express';
import { Refusal } from '../../kernel/errors';
import { answerHealthy, Api, type Gate, newNonce, openApiDocument, Piece, sendDocument } from '../../kernel/http';
import type { Environment } from '../../kernel/kernel';
import { digest } from '../../kernel/secrets';
import { assetRoutes, type ShellBuild } from '../../modules/7-web/pages';
import type { InstallSteps } from './installer';

const LOOPBACK_ADDRESS = /^(::1$|(::ffff:)?127\.)/;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/;
const FORWARDING_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip|.*-(client|connecting)-ip)$/;

/** The Host counts too, since a web page can point a name of its own at this machine. */
function isFromThisMachine({ socket, headers }: Request): boolean {
  const forwarded = Object.keys(headers).some((name) => FORWARDING_HEADER.test(name));
  return !forwarded && LOOPBACK_ADDRESS.test(socket.remoteAddress ?? '') && LOOPBACK_HOST.test(headers.host ?? '');
}

/** There is no `site_url` yet to say which prefix a proxy passes on, so any is taken off. */
const underAnyPrefix: RequestHandler = (request, _response, next) => {
  const start = request.path.search(
    /\/(installation\/|static\/shell\/|answer\/|(install|healthz|readyz|favicon\.ico|openapi\.json)$)/,
  );
  if (start > 0) request.url = request.url.slice(start);
  next();
};

const toWizard: RequestHandler = ({ path, url }, response) => {
  const folder = path.replace(/[^/]*$/, '').replace(/^[/\\]+/, '/');
  response.redirect(`${folder}install${url.slice(path.length)}`);
};

function wizardApi(environment: Environment, installer: InstallSteps, token: string): Api {
  const gate: Gate = (level, caller) => {
    if (level !== 'install') throw new Refusal('error.install.not_installed');
    if (digest(caller.token) !== digest(token)) throw new Refusal('error.install.token_required');
    return Promise.resolve({ viewer: undefined });
  };

  const api = new Api(environment, gate);
  api.on('GET installation/language/options', () => environment.languages.options());
  api.on('GET installation/language/config', ({ input }) => environment.languages.bundle(input.lang ?? ''));
  api.on('POST installation/config-file/check', () => installer.progress());
  api.on('POST installation/db/check', ({ input }) =>
    installer.checkDatabase(input).then(() => ({ connection_success: true })),
  );
  api.on('POST installation/init', ({ input }) => installer.writeConfig(input));
  api.on('POST installation/base-info', ({ input }) => installer.finish(input));
  api.assertHandles(({ access }) => access === 'install');
  return api;
}

/** What answers until the site exists. From elsewhere than this machine, its calls need the token. */
export function wizardRoutes(
  environment: Environment,
  installer: InstallSteps,
  build: { shell: ShellBuild; version: string },
  token: string,
): Router {
  const vouchForThisMachine: RequestHandler = (request, _response, next) => {
    if (isFromThisMachine(request)) request.headers.authorization = token;
    next();
  };

  const routes = Router()
    .use(wizardApi(environment, installer, token).middleware(), assetRoutes(build.shell))
    .get('/healthz', answerHealthy)
    .get('/readyz', (_request, response) => response.status(503).type('text').send('Not installed'))
    .get('/openapi.json', (_request, response) => response.json(openApiDocument(build.version, '')))
    .get('/install', (_request, response) => {
      const nonce = newNonce();
      sendDocument(response, 200, [new Piece(build.shell.server.renderWizard(nonce))], nonce);
    })
    .get(/^/, toWizard);
  return Router().use(underAnyPrefix, vouchForThisMachine, routes);
}
