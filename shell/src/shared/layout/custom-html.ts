// The admin's own HTML, made fit for a page. Browsers load this only if there is a custom sidebar.

/** A comment, or a script or style with all that it holds, so that a tag in one of its strings is not taken for one. */
const RAW_TEXT = /<!--.*?-->|<(script|style)(?=[\s>])(.*?(?:<\/\1|$))/gis;

/** Lets its scripts and styles through the page's policy. */
export function withNonce(html: string, nonce: string): string {
  return html.replace(RAW_TEXT, (whole, tag: string | undefined, rest: string) =>
    tag ? `<${tag} nonce="${nonce}"${rest}` : whole,
  );
}

/** It moves from page to page, since a script that declares something cannot run twice in one document. */
let sidebar: HTMLElement | undefined;

export function sidebarOf(html: string): HTMLElement {
  if (sidebar) return sidebar;
  const nonce = document.querySelector<HTMLElement>('meta[property=csp-nonce]')?.nonce ?? '';
  sidebar = document.createElement('div');
  sidebar.append(document.createRange().createContextualFragment(withNonce(html, nonce)));
  return sidebar;
}
