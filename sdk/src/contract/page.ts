import type { Envelope } from './call';
import type { Alternate } from './plugin/manifest';

/** A nested tree of i18next strings. */
export interface Strings {
  [key: string]: string | Strings;
}

/** What the core hands to the shell's server bundle to get one page. */
export interface PageRequest {
  /** The path and query, without the base path. */
  url: string;
  /** Empty, or a prefix such as `/qa`. */
  basePath: string;
  /** Such as `en_US`: the member's own, or else the browser's, or else the site's. */
  language: string;
  /** The browser's, where that is not the site's. */
  browserLanguage?: string;
  /** Of any language but English, with the path of the script that brings them to the browser. */
  strings?: { tree: Strings; path: string };
  /** The Content-Security-Policy nonce of this reply. */
  nonce: string;
  /** With their paths from the site's root. */
  alternates: Alternate[];
  /** Makes a read in process, as whoever the page is for. There is no reply to one that takes a token. */
  call: (name: string, input?: object) => Promise<Envelope | undefined>;
}

/** A part of a document that many pages share, as the same object. It is encoded and compressed once. */
export interface Lasting {
  text: string;
}

/** A document in parts, or a path (without the base path) to go to instead. */
export type Page =
  { status: number; html: (string | Lasting)[]; hasCustomCode: boolean } | { redirect: string; status?: number };

/** The files that each of the shell's two programs starts with, as the build lists them. */
export type EntryScripts = Record<'app' | 'wizard', string[]>;

/** What the shell's server bundle exports. The core loads it as a built file. */
export interface ShellBundle {
  createShellServer(scripts: EntryScripts): ShellServer;
}

export interface ShellServer {
  /** The shell's English strings, against which a translation's progress is measured. */
  english: Strings;
  renderPage(request: PageRequest): Promise<Page>;
  renderWizard(nonce: string): string;
}
