import path from 'node:path';
import type { Reply, Strings } from '@askloom/sdk/contract';
import type { Log } from '../log';
import { bundledLanguages, DEFAULT_LANGUAGE, type LanguageFiles, overlay, ownLanguages } from './files';
import { type Language, mergeLanguage, progressOf, type Translate, translatorOf } from './language';

const baseOf = (code: string): string => code.replace(/_.*/s, '');

/** What is worked out from the files, until they change. */
interface Derived {
  codes: string[];
  inUse: Map<string, { shell: Strings; translate: Translate }>;
  options?: Reply<'GET language/options'>;
}

/** A site's languages: the bundled files, then the plugins', then the operator's, each over those before it. */
export class Languages {
  private ofPlugins: LanguageFiles[] = [];
  private derived: Derived;

  constructor(
    private readonly english: Language,
    private readonly bundled: LanguageFiles,
    private readonly own: LanguageFiles,
  ) {
    this.derived = this.derive();
  }

  /** Takes the files of all the running plugins, in place of the last ones. */
  setPluginFiles(folders: LanguageFiles[]): void {
    const given = folders.filter(({ size }) => size > 0);
    if (given.length === this.ofPlugins.length && given.every((files, at) => files === this.ofPlugins[at])) return;
    this.ofPlugins = given;
    this.derived = this.derive();
  }

  has(code: string): boolean {
    return this.derived.codes.includes(code);
  }

  /** The language itself, or English once it has gone with its plugin. */
  orEnglish(code: string): string {
    return this.has(code) ? code : DEFAULT_LANGUAGE;
  }

  /** The first of these tags that the site has, in any region: `de` and `de-AT` both find `de_DE`. */
  match(tags: string[]): string | undefined {
    for (const wanted of tags.map((tag) => tag.toLowerCase().replace('-', '_'))) {
      const alike = this.derived.codes.filter((code) => baseOf(code) === baseOf(wanted));
      if (alike.length > 0) return alike.find((code) => code.toLowerCase() === wanted) ?? alike[0];
    }
    return undefined;
  }

  options(): Reply<'GET language/options'> {
    return (this.derived.options ??= this.derived.codes.map((value) => {
      const language = this.read(value);
      return { label: language.label, value, progress: progressOf(language, this.english) };
    }));
  }

  /** The same object until the language changes. */
  shellStrings(code: string): Strings {
    return this.use(code).shell;
  }

  /** What the language calls reply with. Null for a language that the site lacks. */
  bundle(code: string): Reply<'GET language/config'> {
    return code && !this.has(code) ? null : { ui: {}, shell: this.shellStrings(code) };
  }

  translator(code: string): Translate {
    return this.use(code).translate;
  }

  /** What other plugins and the operator have translated of a plugin, by language. */
  translationsOf(slug: string): Map<string, Strings> {
    const translations = new Map<string, Strings>();
    for (const [code, read] of this.added().flatMap((files) => [...files])) {
      const { plugins = {} } = read();
      if (Object.hasOwn(plugins, slug))
        translations.set(code, overlay(translations.get(code) ?? {}, plugins[slug] ?? {}));
    }
    return translations;
  }

  private added(): LanguageFiles[] {
    return [...this.ofPlugins, this.own];
  }

  private derive(): Derived {
    const labelled = this.added().flatMap((files) => [...files].flatMap(([code, read]) => (read().label ? code : [])));
    return { codes: [...new Set([DEFAULT_LANGUAGE, ...this.bundled.keys(), ...labelled])], inUse: new Map() };
  }

  private read(code: string): Language {
    if (code === DEFAULT_LANGUAGE) return this.english;
    return mergeLanguage([this.bundled, ...this.added()].flatMap((files) => files.get(code)?.() ?? []));
  }

  private use(wanted: string): { shell: Strings; translate: Translate } {
    const { inUse } = this.derived;
    const code = this.orEnglish(wanted);
    const known = inUse.get(code);
    if (known) return known;
    const { server, shell } = this.read(code);
    const made = { shell, translate: translatorOf(code, server, this.english.server) };
    inUse.set(code, made);
    return made;
  }
}

/** The languages in the package's folder, and whatever the operator has put in the data folder. */
export async function loadLanguages(
  english: Language,
  bundledDir: string,
  dataDir: string,
  log: Log,
): Promise<Languages> {
  const bundled = await bundledLanguages(bundledDir);
  return new Languages(english, bundled, await ownLanguages(path.join(dataDir, 'languages'), bundled, log));
}
