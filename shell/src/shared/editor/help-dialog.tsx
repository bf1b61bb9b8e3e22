import { Dialog, Table, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { styled } from 'styled-components';
import type { PluginTool } from './plugin-tools';
import { spellKeys, SUBMIT_KEYS, TOOLS } from './tools';

/** Each `…` becomes a word in the member's language. */
const SYNTAX = {
  heading: '## …',
  emphasis: '**…**\n*…*\n~~…~~',
  code: '`…`',
  code_block: '```js\n…\n```',
  link: '[…](https://)',
  image: '![…](https://)',
  quote: '> …',
  lists: '- …\n1. …\n- [x] …',
  table: '| a | b |\n| - | - |\n| 1 | 2 |',
  rule: '---',
  footnote: '…[^1]\n[^1]: …',
  mention: '@name',
  post: '#10010000000000001',
  tag: '[tag:name]',
  html: '<kbd>…</kbd>',
};

const WideDialog = styled(Dialog)`
  inline-size: min(800px, 100vw - var(--space-5));
`;

const Columns = styled.div`
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
  align-items: start;
  gap: var(--space-5) var(--space-6);
  /* The title and the close button stay in view. */
  max-block-size: calc(100dvh - 9rem);
  overflow-y: auto;
  outline-offset: var(--space-2);

  caption {
    font-weight: 600;
    text-align: start;
  }
  && :is(th, td) {
    padding: 6px 0;
    font-size: 0.875rem;
    vertical-align: baseline;
  }
  && th {
    padding-inline-end: var(--space-3);
    font-weight: 400;
  }
  :is(code, kbd) {
    font-size: var(--text-small);
    white-space: pre;
  }
`;

interface ListingProps {
  caption: string;
  rows: [string, string][];
  as: 'code' | 'kbd';
}

function Listing({ caption, rows, as: Sample }: ListingProps): ReactNode {
  return (
    <Table>
      <caption>{caption}</caption>
      <tbody>
        {rows.map(([label, sample], index) => (
          <tr key={index}>
            <th scope="row">{label}</th>
            <td>
              <Sample dir="ltr">{sample}</Sample>
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function HelpDialog({ pluginTools, onClose }: { pluginTools: PluginTool[]; onClose: () => void }): ReactNode {
  const t = useTranslate();
  const syntax = Object.entries(SYNTAX).map(([name, sample]): [string, string] => [
    t(`editor.syntax.${name}`),
    sample.replaceAll('…', t('editor.sample.text')),
  ]);
  const shortcuts = [
    ...TOOLS.map(({ name, keys }) => ({ label: t(`editor.tool.${name}`), keys })),
    ...pluginTools.map(({ label, shortcut }) => ({ label, keys: shortcut && `Mod-Alt-${shortcut}` })),
    { label: t('editor.guide.paste_plain'), keys: 'Mod-Shift-v' },
    { label: t('editor.guide.undo'), keys: 'Mod-z' },
    { label: t('editor.guide.submit'), keys: SUBMIT_KEYS },
  ].flatMap(({ label, keys }): [string, string][] => (keys ? [[label, spellKeys(keys)]] : []));

  return createPortal(
    <WideDialog title={t('editor.guide.title')} onClose={onClose}>
      <Columns tabIndex={0}>
        <Listing caption={t('editor.guide.syntax')} rows={syntax} as="code" />
        <Listing caption={t('editor.guide.shortcuts')} rows={shortcuts} as="kbd" />
      </Columns>
    </WideDialog>,
    document.body,
  );
}
