import { chunksName, type SHARED_PACKAGES } from '@askloom/sdk/contract';
import * as kit from '@askloom/sdk/ui';
import { createInstance } from '@module-federation/enhanced/runtime';
import * as react from 'react';
import * as reactDom from 'react-dom';
import * as jsxRuntime from 'react/jsx-runtime';
import * as styledComponents from 'styled-components';

const LENT: Record<(typeof SHARED_PACKAGES)[number], object> = {
  react,
  'react/jsx-runtime': jsxRuntime,
  'react-dom': reactDom,
  'styled-components': styledComponents,
  '@askloom/sdk/ui': kit,
};

const shareConfig = { singleton: true, requiredVersion: false } as const;

const federation = createInstance({
  name: 'askloom',
  remotes: [],
  shared: Object.fromEntries(
    Object.entries(LENT).map(([name, module]) => [name, { version: '0.0.0', lib: () => module, shareConfig }]),
  ),
});

const registered = new Set<string>();

export async function loadModule(name: string, entry: string, module: string): Promise<kit.PluginUi | undefined> {
  // A new container would take the chunks of the version before it for its own.
  Reflect.deleteProperty(globalThis, chunksName(name));
  // Without `force`, a container that was loaded before would stay, though its address has changed.
  federation.registerRemotes([{ name, entry }], { force: registered.has(name) });
  registered.add(name);
  return (await federation.loadRemote<{ default?: kit.PluginUi }>(`${name}/${module}`))?.default;
}
