import { languageTagOf } from '@askloom/sdk/contract';
import { dir } from 'i18next';
import { escapeHtml } from '../../../kernel/html';

interface Action {
  label: string;
  url: string;
}

/** A post in a list. */
export interface MailEntry {
  link: Action;
  /** Who wrote it, where it is, and the like. */
  facts: string[];
  excerpt?: string;
}

export interface MailSection {
  heading: string;
  entries: MailEntry[];
  /** Leads to those that did not fit. */
  more?: Action;
}

/** What a mail says, as plain text. */
export interface Mail {
  language: string;
  subject: string;
  paragraphs: string[];
  /** A member's words. */
  quote?: string;
  sections?: MailSection[];
  action?: Action;
  footnote?: string;
  /** Also sent as the headers with which a mail program unsubscribes in one click. */
  unsubscribe?: Action;
}

// Mail programs drop style sheets, so each element carries its own.
const STYLES = {
  page: 'margin:0;padding:24px 12px;background:#f5f6f8;color:#1b1f27;font:16px/1.6 system-ui,-apple-system,Segoe UI,sans-serif',
  frame: 'max-width:560px;margin:0 auto',
  brand: 'margin:0 0 12px;font-size:18px;font-weight:600',
  card: 'padding:12px 28px;border:1px solid #e2e5ea;border-radius:10px;background:#fff',
  quote: 'margin:16px 0;padding:8px 14px;border-radius:6px;background:#f5f6f8;color:#59616e',
  button:
    'display:inline-block;padding:9px 20px;border-radius:6px;background:#0033ff;color:#fff;font-weight:600;text-decoration:none',
  small: 'color:#59616e;font-size:13px;overflow-wrap:anywhere',
  link: 'color:inherit',
  heading: 'margin:28px 0 0;padding-bottom:6px;border-bottom:1px solid #e2e5ea;font-size:17px',
  entry: 'margin:14px 0;overflow-wrap:anywhere',
  title: 'color:#0033ff;font-weight:600;text-decoration:none',
  excerpt: 'font-size:14px;line-height:1.5',
};

const link = ({ label, url }: Action, style: string): string =>
  `<a href="${escapeHtml(url)}" style="${style}">${escapeHtml(label)}</a>`;

const small = (html: string): string => `<p dir="auto" style="${STYLES.small}">${html}</p>`;

const BETWEEN_FACTS = ' · ';

/** Each has its own direction, or a Latin name would turn round the Arabic count after it. */
const factsAsHtml = ({ facts }: MailEntry): string =>
  facts.map((fact) => `<span dir="auto">${escapeHtml(fact)}</span>`).join(BETWEEN_FACTS);

const line = (html: string, style = ''): string => `<div dir="auto" style="${style}">${html}</div>`;

function entryAsHtml(entry: MailEntry): string {
  const lines = [
    line(link(entry.link, STYLES.title)),
    entry.excerpt ? line(escapeHtml(entry.excerpt), STYLES.excerpt) : '',
    `<div style="${STYLES.small}">${factsAsHtml(entry)}</div>`,
  ];
  return `<div style="${STYLES.entry}">${lines.join('')}</div>`;
}

const sectionAsHtml = ({ heading, entries, more }: MailSection): (string | undefined)[] => [
  `<h2 style="${STYLES.heading}">${escapeHtml(heading)}</h2>`,
  ...entries.map(entryAsHtml),
  more && small(link(more, STYLES.link)),
];

function asHtml(mail: Mail, home: Action): string {
  const { language, subject, paragraphs, quote, sections = [], action, footnote, unsubscribe } = mail;
  const tag = escapeHtml(languageTagOf(language));
  const card = [
    ...paragraphs.map((paragraph) => `<p dir="auto">${escapeHtml(paragraph)}</p>`),
    quote && `<blockquote dir="auto" style="${STYLES.quote}">${escapeHtml(quote)}</blockquote>`,
    ...sections.flatMap(sectionAsHtml),
    action && `<p>${link(action, STYLES.button)}</p>${small(escapeHtml(action.url))}`,
  ];
  const below = [footnote && escapeHtml(footnote), unsubscribe && link(unsubscribe, STYLES.link)]
    .filter(Boolean)
    .join(' ');
  return [
    `<!doctype html><html lang="${tag}"><head><meta charset="utf-8">`,
    `<meta name="viewport" content="width=device-width"><title>${escapeHtml(subject)}</title></head>`,
    // Some mail programs drop the attributes of `html`, so the direction is on the frame.
    `<body style="${STYLES.page}"><div dir="${dir(tag)}" style="${STYLES.frame}">`,
    `<p style="${STYLES.brand}">${link(home, `${STYLES.link};text-decoration:none`)}</p>`,
    `<div style="${STYLES.card}">${card.filter(Boolean).join('\n')}</div>`,
    `${below && small(below)}</div></body></html>`,
  ].join('\n');
}

const spelled = (given?: Action): string | undefined => given && `${given.label}:\n${given.url}`;

const entryAsText = (entry: MailEntry): string =>
  [`* ${entry.link.label}`, entry.excerpt, entry.facts.join(BETWEEN_FACTS), entry.link.url]
    .filter(Boolean)
    .join('\n  ');

const sectionAsText = ({ heading, entries, more }: MailSection): (string | undefined)[] => [
  `== ${heading} ==`,
  ...entries.map(entryAsText),
  spelled(more),
];

function asText({ paragraphs, quote, sections = [], action, footnote, unsubscribe }: Mail, home: Action): string {
  const parts = [
    ...paragraphs,
    quote && `> ${quote}`,
    ...sections.flatMap(sectionAsText),
    spelled(action),
    footnote,
    spelled(unsubscribe),
    `-- \n${home.label}\n${home.url}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}

/** Every mail has a text part and a whole HTML document. `home` is the site. */
export function compose(mail: Mail, home: Action): { subject: string; text: string; html: string } {
  return { subject: mail.subject, text: asText(mail, home), html: asHtml(mail, home) };
}
