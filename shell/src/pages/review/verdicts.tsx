import { Button, Muted, Row, Stack, useAddress, useNavigate, useQueryLink, useTranslate } from '@askloom/sdk/ui';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { styled } from 'styled-components';
import { useBoot } from '../../runtime/boot';
import { pageIn } from '../../ui/query-values';

const SHORTCUTS_OFF_KEY = 'review-shortcuts-off';

const KEYS = {
  approve: 'a',
  dismiss: 'a',
  reject: 'r',
  edit: 'e',
  close: 'c',
  unlist: 'u',
  delete: 'd',
  suspend: 'p',
  spammer: 'x',
  skip: 's',
};

export interface Verdict {
  name: keyof typeof KEYS;
  run: () => unknown;
}

const Bar = styled(Stack)`
  position: sticky;
  inset-block-end: 0;
  padding-block: var(--space-3);
  border-block-start: 1px solid var(--border);
  background: var(--surface);

  kbd {
    padding-inline: 5px;
    border: 1px solid;
    border-radius: 4px;
    font-size: 0.75rem;
    text-transform: uppercase;
  }

  @media (pointer: coarse) {
    kbd,
    label {
      display: none;
    }
  }
`;

/** A key that is held down, typed into a field or meant for a dialog decides nothing. */
function isShortcut({ repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  const isTyping =
    target instanceof Element &&
    target.closest('input:not([type=checkbox]), textarea, select, [contenteditable], [role=menu]');
  return !(
    repeat ||
    ctrlKey ||
    metaKey ||
    altKey ||
    isTyping ||
    document.querySelector('dialog[open], [data-item][inert]')
  );
}

/** On a keyboard without Latin letters, a key goes by its place. */
function letterOf({ key, code }: KeyboardEvent): string {
  return (/^\P{ASCII}+$/u.test(key) && !/\p{sc=Latin}/u.test(key) ? code.replace('Key', '') : key).toLowerCase();
}

/** The buttons under an item, the first being the usual one. Each has a key. */
export function Verdicts({ offered }: { offered: (Verdict | false)[] }): ReactNode {
  const t = useTranslate();
  const navigate = useNavigate();
  const linkTo = useQueryLink();
  const { storage } = useBoot();
  const page = pageIn(useAddress().query);
  const [keysOn, setKeysOn] = useState(() => !storage.read<boolean>(SHORTCUTS_OFF_KEY));
  const [busy, setBusy] = useState<string>();

  const skip: Verdict = { name: 'skip', run: () => navigate(linkTo({ page: String(page + 1) })) };
  const verdicts = [...offered.filter((verdict) => verdict !== false), skip];

  const give = async ({ name, run }: Verdict): Promise<void> => {
    if (busy) return;
    setBusy(name);
    // The shell has shown any failure.
    await Promise.allSettled([run()]);
    setBusy(undefined);
  };

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const verdict = keysOn && isShortcut(event) && verdicts.find(({ name }) => KEYS[name] === letterOf(event));
    if (!verdict) return;
    event.preventDefault();
    void give(verdict);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  const switchKeys = (on: boolean): void => {
    storage.write(SHORTCUTS_OFF_KEY, !on || undefined);
    setKeysOn(on);
  };

  return (
    <Bar $gap={2}>
      <Row>
        {verdicts.map((verdict, index) => (
          <Button
            key={verdict.name}
            variant={index === 0 ? 'primary' : 'secondary'}
            busy={busy === verdict.name}
            aria-keyshortcuts={keysOn ? KEYS[verdict.name] : undefined}
            onClick={() => void give(verdict)}
          >
            {t(`review.verdict.${verdict.name}`)}
            {keysOn && <kbd aria-hidden>{KEYS[verdict.name]}</kbd>}
          </Button>
        ))}
      </Row>
      <Muted as="label">
        <input type="checkbox" checked={keysOn} onChange={({ target }) => switchKeys(target.checked)} />{' '}
        {t('review.shortcuts')}
      </Muted>
    </Bar>
  );
}
