// The log stores exact values, the same for every reader. Here they are worded for one.
import { EARNED_PRIVILEGES } from '@askloom/sdk/contract';
import type { Translate } from '../../../kernel/languages';
import type { AuditAction } from '../../1-base/audit';

interface Wording {
  t: Translate;
  formatTime: (time: Date) => string;
}

const ARROW = ' → ';

function wordValue(value: unknown, t: Translate): string {
  if (typeof value === 'boolean') return t(value ? 'audit.value.on' : 'audit.value.off');
  if (typeof value === 'number') return String(value);
  if (typeof value === 'string' && value) return t('audit.value.text', { text: value.replace(/\s*\n\s*/g, ' ') });
  const parts = Array.isArray(value)
    ? value.map((item) => wordValue(item, t))
    : Object.entries(value ?? {}).map(([key, inner]) => `${key} ${wordValue(inner, t)}`);
  return parts.join(', ') || t('audit.value.empty');
}

/** A text may hold the arrow too, so the right one is the one with JSON on both sides. */
function valuesIn(change: string): unknown[] | undefined {
  for (const { index } of change.matchAll(new RegExp(ARROW, 'g'))) {
    try {
      return [change.slice(0, index), change.slice(index + ARROW.length)].map((json): unknown => JSON.parse(json));
    } catch {
      continue;
    }
  }
  return undefined;
}

function readSetting(line: string): { key: string; values?: unknown[] } {
  const [, key = '', change = ''] = /^([^:]+): (.*)$/s.exec(line) ?? [];
  return { key, values: valuesIn(change) };
}

/** The exact values, for the shell, which has the words for a setting's options. */
export function changesIn(action: AuditAction, detail: string): { key: string; before: unknown; after: unknown }[] {
  const settings = action === 'settings.changed' ? detail.split('\n').map(readSetting) : [];
  return settings.flatMap(({ key, values }) => (values ? { key, before: values[0], after: values[1] } : []));
}

function wordSetting(line: string, { t }: Wording): string {
  const { key, values } = readSetting(line);
  if (!values) return line;
  // These two are the privileges' keys, whose names only the server has. Older entries put `custom.` before an action.
  const action = key.replace(/^custom\./, '');
  const name = action in EARNED_PRIVILEGES ? t(`privilege.action.${action}`) : key;
  const word = (value: unknown): string =>
    key === 'level' ? t(`privilege.level.${Number(value)}`) : wordValue(value, t);
  return `${name}: ${values.map(word).join(ARROW)}`;
}

const WORD_LINE: Partial<Record<AuditAction, (line: string, wording: Wording) => string>> = {
  'settings.changed': wordSetting,
  'users.role': (line, { t }) => line.replace(/\w+/g, (role) => t(`role.${role}.name`)),
  'users.suspended': (line, { t, formatTime }) => {
    const end = new Date(line.replace('→', '').trim());
    return Number.isNaN(end.getTime()) ? line : t('audit.value.until', { time: formatTime(end) });
  },
};

export function wordDetail(action: AuditAction, detail: string, wording: Wording): string {
  const word = WORD_LINE[action];
  if (!word || !detail) return detail;
  return detail
    .split('\n')
    .map((line) => word(line, wording))
    .join('\n');
}
