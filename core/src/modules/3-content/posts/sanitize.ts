import sanitizeHtml, { type Attributes, type IOptions, type Transformer } from 'sanitize-html';
import { basePathOf } from '../../../kernel/http';
import { imageSizeIn } from '../../2-members/uploads';
import { asPlainMarkup } from './plain-markup';
import { ID_PREFIX } from './targets';

const TAGS =
  `a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img input ins kbd li
  mark ol p pre q rp rt ruby s samp section small span strike strong sub summary sup table tbody td tfoot th thead tr u ul
  var`.split(/\s+/);

function withSafeId(attributes: Attributes): Attributes {
  return attributes.id ? { ...attributes, id: ID_PREFIX + attributes.id } : attributes;
}

function link({ href, title, name, id = name, class: className }: Attributes): Attributes {
  const target = href?.startsWith('#') ? `#${ID_PREFIX}${href.slice(1)}` : href;
  const rel = href && /^\s*(https?:|[/\\]{2})/i.test(href) ? 'nofollow ugc noopener' : undefined;
  const given = Object.entries({ href: target, title, id, class: className, rel });
  return Object.fromEntries(given.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** An upload gets its size, so that nothing moves when it arrives. A size that the author gave goes first. */
function image(attributes: Attributes): Attributes {
  const size = !attributes.width && !attributes.height && imageSizeIn(attributes.src ?? '');
  return { ...attributes, ...(size && { width: String(size.width), height: String(size.height) }), loading: 'lazy' };
}

const WITH_ID = ['li', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6'];

const keepId: Transformer = (tagName, attributes) => ({ tagName, attribs: withSafeId(attributes) });

const CLASSES = ['language-*', 'footnote*', 'task-list-item', 'tag-name'];

const OPTIONS: IOptions = {
  allowedTags: TAGS,
  allowedAttributes: {
    ...Object.fromEntries(WITH_ID.map((tag) => [tag, ['id']])),
    a: ['href', 'title', 'id', 'rel'],
    abbr: ['title'],
    details: ['open'],
    img: ['src', 'alt', 'title', 'width', 'height', 'loading'],
    input: ['type', 'checked', 'disabled'],
    ol: ['start'],
    td: ['align', 'colspan', 'rowspan'],
    th: ['align', 'colspan', 'rowspan'],
  },
  allowedSchemes: ['http', 'https', 'mailto'],
  allowedSchemesByTag: { img: ['http', 'https'] },
  // Browsers and React both slow to a crawl on markup that nests without end.
  nestingLimit: 50,
  transformTags: {
    a: (tagName, attributes) => ({ tagName, attribs: withSafeId(link(attributes)) }),
    ...Object.fromEntries(WITH_ID.map((tag) => [tag, keepId])),
    img: (tagName, attributes) => ({ tagName, attribs: image(attributes) }),
    input: (tagName, attributes) => ({ tagName, attribs: { ...attributes, type: 'checkbox', disabled: '' } }),
  },
};

/** The last step of rendering, after every plugin. The result is also well formed, with its tags closed. */
export function sanitize(html: string, pluginClasses: string[]): string {
  const classes = [...CLASSES, ...pluginClasses];
  return asPlainMarkup(html, classes) ?? sanitizeHtml(html, { ...OPTIONS, allowedClasses: { '*': classes } });
}

const VIEW_TAGS = [...TAGS, 'article', 'aside', 'figcaption', 'figure', 'meter', 'nav', 'progress', 'time'];

const VIEW_ATTRIBUTES = {
  ...OPTIONS.allowedAttributes,
  '*': ['aria-label', 'aria-current', 'title'],
  meter: ['value', 'min', 'max'],
  progress: ['value', 'max'],
  th: ['align', 'colspan', 'rowspan', 'scope'],
  time: ['datetime'],
};

/** For a plugin's view, which may repeat members' texts. Its links to the site's own pages are followed, under any base path. */
export function sanitizeView(html: string, pluginClasses: string[], siteUrl: string): string {
  const onSite = (address = ''): string => {
    const path = address.startsWith(`${siteUrl}/`) ? address.slice(siteUrl.length) : address;
    return /^\/(?![/\\])/.test(path) ? basePathOf(siteUrl) + path : address;
  };
  return sanitizeHtml(html, {
    ...OPTIONS,
    allowedTags: VIEW_TAGS,
    allowedAttributes: VIEW_ATTRIBUTES,
    allowedClasses: { '*': [...CLASSES, ...pluginClasses] },
    transformTags: {
      ...OPTIONS.transformTags,
      a: (tagName, given) => ({
        tagName,
        attribs: { ...given, ...withSafeId(link({ ...given, href: onSite(given.href) })) },
      }),
      img: (tagName, given) => ({ tagName, attribs: image({ ...given, src: onSite(given.src) }) }),
    },
  });
}
