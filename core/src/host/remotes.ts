import path from 'node:path';
import { PLUGIN_FILES, type PluginPage, type Remote } from '@askloom/sdk/contract';
import { Router } from 'express';
import { cacheControlFor, sendImmutable } from '../kernel/http';
import { translateFor, type PluginFolder } from './plugin-folder';
import type { PluginHost, PluginState } from './plugin-host';
import { publicValues } from './settings/values';

/** A browser keeps a container for as long as its address stays the same, so the address holds the hash. */
const addressOf = ({ slug, hash }: PluginFolder): string => `/static/plugins/${slug}/${hash}`;

/** Those of a plugin's pages that its settings have not switched off. */
export function pagesOf({ plugin: { manifest }, settings }: Pick<PluginState, 'plugin' | 'settings'>): PluginPage[] {
  return (manifest.pages ?? []).filter(({ setting }) => !setting || settings[setting] === true);
}

function loginTabOf(
  { plugin, settings }: Pick<PluginState, 'plugin' | 'settings'>,
  language: string,
): string | undefined {
  const { login_tab: setting, name } = plugin.manifest;
  return setting && ((settings[setting] as string | undefined)?.trim() || translateFor(plugin, language, name));
}

/** A login form on a tab would hide the others, so it waits until its required settings are filled in. */
function slotsOf({ plugin: { manifest }, settings }: Pick<PluginState, 'plugin' | 'settings'>): Remote['slots'] {
  const { slots = [], login_tab: tab, settings: schema } = manifest;
  const isEmpty = (value: unknown): boolean => value === undefined || (Array.isArray(value) && value.length === 0);
  const isWaiting = tab !== undefined && schema?.required?.some((name) => isEmpty(settings[name]));
  return isWaiting ? slots.filter((slot) => slot !== 'login') : slots;
}

export function listRemotes(host: PluginHost, language: string): Remote[] {
  const remotes = host.active().map(({ plugin, settings }) => ({
    slug_name: plugin.slug,
    name: translateFor(plugin, language, plugin.manifest.name),
    takes_passwords: plugin.manifest.login_method === 'password',
    login_tab: loginTabOf({ plugin, settings }, language),
    bundled: plugin.source === 'bundled',
    folder: addressOf(plugin),
    stylesheet: plugin.manifest.styles ? `${addressOf(plugin)}/${PLUGIN_FILES.styles}` : undefined,
    slots: slotsOf({ plugin, settings }),
    post_selector: plugin.manifest.post_selector,
    views: Object.keys(plugin.manifest.views ?? {}),
    has_browser_half: plugin.hasBrowserHalf,
    has_fields: host.fields.all.some((field) => field.plugin === plugin && field.read !== 'plugin'),
    pages: pagesOf({ plugin, settings }).map((page) => ({
      ...page,
      title: translateFor(plugin, language, page.title),
    })),
    origins: plugin.manifest.origins ?? [],
    languages: plugin.texts.languages,
    translations_hash: plugin.texts.translationsHash,
    settings: publicValues(plugin.manifest.settings, settings),
  }));
  return remotes.filter(
    ({ stylesheet, slots, pages, views, has_browser_half: hasBrowserHalf, has_fields: hasFields }) =>
      stylesheet ?? (hasBrowserHalf || hasFields || slots.length + pages.length + views.length > 0),
  );
}

/** A worker runs under the policy of its own file. It may load the site's scripts, and reach nothing else. */
const WORKER_POLICY = "default-src 'none'; script-src 'self'; frame-ancestors 'none'";

/** The previous version is served too, for the tabs that were open during an upgrade. */
export function remoteFiles(host: PluginHost): Router {
  return Router().get('/static/plugins/:slug/:hash/*parts', (request, response, next) => {
    const { slug, hash, parts } = request.params;
    const state = host.stateOf(slug);
    const plugin = [state?.plugin, state?.previous].find((version) => version?.hash === hash);
    if (!plugin) return next();

    if (plugin.manifest.styles && parts.join('/') === PLUGIN_FILES.styles)
      return sendImmutable(request, response, plugin.dir, PLUGIN_FILES.styles);
    const language = parts[0] === PLUGIN_FILES.locales ? path.basename(parts[1] ?? '', '.json') : '';
    if (plugin.texts.isTranslatedInto(language)) {
      const isCurrent = request.query.translations === plugin.texts.translationsHash;
      return void response.set('Cache-Control', cacheControlFor(isCurrent)).json(plugin.texts.in(language));
    }
    const folder = [PLUGIN_FILES.locales, PLUGIN_FILES.static].find((name) => name === parts[0]);
    const name = parts.slice(folder ? 1 : 0).join('/') || '.';
    if (/\.m?js$/.test(name)) response.setHeader('Content-Security-Policy', WORKER_POLICY);
    sendImmutable(request, response, path.join(plugin.dir, folder ?? PLUGIN_FILES.browser), name);
  });
}
