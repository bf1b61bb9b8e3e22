import { escapeHtml } from '../../../kernel/html';

interface Action {
  label: string;
  url: string;
}

/** What a mail says, as plain text. */
export interface Mail {
  language: string;
  subject: string;
  paragraphs: string[];
  /** A member's words. */
  quote?: string;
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
  quote: 'margin:16px 0;padding-left:14px;border-left:3px solid #c9ced6;color:#59616e',
  button:
    'display:inline-block;padding:9px 20px;border-radius:6px;background:#0033ff;color:#fff;font-weight:600;text-decoration:none',
  small: 'color:#59616e;font-size:13px;overflow-wrap:anywhere',
  link: 'color:inherit',
};

const link = ({ label, url }: Action, style: string): string =>
  `<a href="${escapeHtml(url)}" style="${style}">${escapeHtml(label)}</a>`;

const small = (html: string): string => `<p dir="auto" style="${STYLES.small}">${html}</p>`;

function asHtml({ language, subject, paragraphs, quote, action, footnote, unsubscribe }: Mail, home: Action): string {
  const card = [
    ...paragraphs.map((paragraph) => `<p dir="auto">${escapeHtml(paragraph)}</p>`),
    quote && `<blockquote dir="auto" style="${STYLES.quote}">${escapeHtml(quote)}</blockquote>`,
    action && `<p>${link(action, STYLES.button)}</p>${small(escapeHtml(action.url))}`,
  ];
  const below = [footnote && escapeHtml(footnote), unsubscribe && link(unsubscribe, STYLES.link)]
    .filter(Boolean)
    .join(' ');
  return [
    `<!doctype html><html lang="${escapeHtml(language.replace('_', '-'))}"><head><meta charset="utf-8">`,
    `<meta name="viewport" content="width=device-width"><title>${escapeHtml(subject)}</title></head>`,
    `<body style="${STYLES.page}"><div style="${STYLES.frame}">`,
    `<p style="${STYLES.brand}">${link(home, `${STYLES.link};text-decoration:none`)}</p>`,
    `<div style="${STYLES.card}">${card.filter(Boolean).join('\n')}</div>`,
    `${below && small(below)}</div></body></html>`,
  ].join('\n');
}

function asText({ paragraphs, quote, action, footnote, unsubscribe }: Mail, home: Action): string {
  const spelled = (given?: Action): string | undefined => given && `${given.label}:\n${given.url}`;
  const parts = [
    ...paragraphs,
    quote && `> ${quote}`,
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
