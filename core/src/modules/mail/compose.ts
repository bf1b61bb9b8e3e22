import { escapeHtml } from '../../kernel/html';

/** What a mail says, as plain text. */
export interface Letter {
  subject: string;
  paragraphs: string[];
  action?: { label: string; url: string };
}

const BODY_STYLE = 'font:16px/1.6 system-ui,sans-serif;color:#1b1f27;max-width:560px;margin:24px auto;padding:0 16px';
const BUTTON_STYLE =
  'display:inline-block;padding:8px 18px;border-radius:6px;background:#0033ff;color:#fff;text-decoration:none';

/** Every mail has a text part and a whole HTML document. */
export function compose({ subject, paragraphs, action }: Letter): { subject: string; text: string; html: string } {
  const blocks = paragraphs.map(escapeHtml);
  if (action)
    blocks.push(`<a href="${escapeHtml(action.url)}" style="${BUTTON_STYLE}">${escapeHtml(action.label)}</a>`);

  return {
    subject,
    text: [...paragraphs, ...(action ? [`${action.label}:\n${action.url}`] : [])].join('\n\n'),
    html:
      `<!doctype html><html><head><meta charset="utf-8"><title>${escapeHtml(subject)}</title></head>` +
      `<body><div style="${BODY_STYLE}">${blocks.map((block) => `<p>${block}</p>`).join('')}</div></body></html>`,
  };
}
