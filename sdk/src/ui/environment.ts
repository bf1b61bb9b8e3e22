import { createContext, useContext, type Context } from 'react';

/** Looks a string up by its key, and fills in its `{{placeholders}}`. A `count` chooses the plural form. */
export type Translate = (key: string, values?: Record<string, string | number>) => string;

/** What the kit's components need from the program that shows them. Paths never include the base path. */
export interface Environment {
  /** The shell's strings, among which are the kit's own. */
  t: Translate;
  basePath: string;
  address: { path: string; query: URLSearchParams };
  /** The query that was last asked for at a path, if the browser is there or on its way. */
  latestQuery?: (path: string) => URLSearchParams | undefined;
  navigate: (to: string, options?: { replace?: boolean }) => void;
}

export const EnvironmentContext = createContext<Environment | undefined>(undefined);

/** Set around a plugin's components, to the plugin's own strings. */
export const TranslateContext = createContext<Translate | undefined>(undefined);

export function useProvided<Value>(context: Context<Value | undefined>): Value {
  const value = useContext(context);
  if (value === undefined) throw new Error("Askloom's components and hooks work only inside its shell");
  return value;
}

export function useEnvironment(): Environment {
  return useProvided(EnvironmentContext);
}

/** In a plugin, reads the files in its `locales` folder. */
export function useTranslate(): Translate {
  const { t } = useEnvironment();
  return useContext(TranslateContext) ?? t;
}

/** The path and query of the page. */
export function useAddress(): Environment['address'] {
  return useEnvironment().address;
}

/** Goes to another page of the site without loading a new document. */
export function useNavigate(): Environment['navigate'] {
  return useEnvironment().navigate;
}
