import { useAddress } from '@askloom/sdk/ui';
import { useEffect } from 'react';
import { useRoute } from '../../../runtime/route';

/** A field that shows only after another is switched on never comes. */
const PATIENCE_MS = 5000;

/** The address of a page that opens at the field with this label. */
export function settingPath(path: string, label: string): string {
  return `${path}?${new URLSearchParams({ setting: label }).toString()}`;
}

function controlLabelled(text: string): HTMLElement | null | undefined {
  const label = [...document.querySelectorAll('main :is(label, legend)')].find((one) => one.textContent === text);
  const control = label instanceof HTMLLabelElement ? label.control : undefined;
  return control ?? label?.parentElement?.querySelector<HTMLElement>(':checked, input, button, [contenteditable]');
}

export function useFocusOnSetting(): void {
  const label = useAddress().query.get('setting');
  const { visit } = useRoute();

  useEffect(() => {
    if (!label) return;
    const giveUpAt = performance.now() + PATIENCE_MS;
    // The form comes once its settings have been read.
    let frame = requestAnimationFrame(function look() {
      const control = controlLabelled(label);
      control?.scrollIntoView({ block: 'center' });
      control?.focus({ preventScroll: true });
      if (document.activeElement !== control && performance.now() < giveUpAt) frame = requestAnimationFrame(look);
    });
    return () => cancelAnimationFrame(frame);
  }, [label, visit]);
}
