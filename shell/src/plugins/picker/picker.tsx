import { foldText } from '@askloom/sdk/contract';
import { Field, Input, Muted, type Picked, type PickerFieldProps, useField, useTranslate } from '@askloom/sdk/ui';
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from 'react';
import { styled } from 'styled-components';
import { Chip, ChipRow } from '../../ui/chip';
import { useSuggestions } from '../../ui/use-suggestions';
import { keyIn, useLookUp } from './look-up';
import { endsName, namesIn, withoutNames } from './name-list';

/** A second line would move the form's button from under the click that, by leaving the box, adds the chip. */
const OneLine = styled(ChipRow)`
  flex-wrap: nowrap;

  > input {
    flex: 1 0 3rem;
    min-inline-size: 0;
    inline-size: 0;
  }
`;

const keyOf = ({ type, id }: Picked): string => `${type} ${id}`;

function namedBy(typed: string, among: Picked[]): Picked | undefined {
  const key = keyIn(typed);
  const exact = among.find(({ slug }) => slug === key) ?? among.find(({ name }) => name.toLowerCase() === key);
  const alike = among.filter(({ name }) => foldText(name) === foldText(key));
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

/** What the kit's `PickerField` shows. Text that names nothing stays in the box, and keeps the form from being sent. */
export function Picker(props: PickerFieldProps): ReactNode {
  const { name, label, help, types, max = Infinity, required } = props;
  const t = useTranslate();
  const lookUp = useLookUp(props);
  const [typed, setTyped] = useState('');
  const [isOpen, setOpen] = useState(false);
  const [found, setFound] = useState<{ typed: string; list: Picked[] }>();
  const field = useField<Picked[]>(name, (picked) => {
    if (keyIn(typed)) return t('pickers.not_picked', { name: typed.trim() });
    if (picked.length > max) return t('pickers.too_many', { max });
    return required && picked.length === 0 ? t('kit.form.required') : undefined;
  });
  const latest = useRef(field.value);
  useEffect(() => void (latest.current = field.value), [field.value]);

  // A dialog may have opened before this part arrived, and so put the focus on the button that sends its form.
  const { id } = field.control;
  useEffect(() => {
    const box = document.getElementById(id);
    if (box && box.closest('dialog')?.querySelector('input, select, textarea') === box) box.focus();
  }, [id]);

  const suggest = useEffectEvent(() => lookUp(typed));
  useEffect(() => {
    let isCurrent = isOpen;
    if (isOpen)
      suggest().then(
        (list) => isCurrent && setFound({ typed, list }),
        () => undefined,
      );
    return () => void (isCurrent = false);
  }, [typed, isOpen]);
  const known = found?.typed === typed ? found.list : undefined;
  const isNew = (one: Picked): boolean => !field.value.some((other) => keyOf(other) === keyOf(one));

  const add = (picked: Picked[]): void => {
    if (picked.length === 0) return;
    const all = [...new Map([...latest.current, ...picked].map((one) => [keyOf(one), one])).values()];
    latest.current = max === 1 ? all.slice(-1) : all;
    field.setValue(latest.current);
  };
  const pick = (one: Picked): void => {
    setTyped('');
    setOpen(false);
    add([one]);
  };
  const addTyped = async (text: string, completes: boolean): Promise<void> => {
    const parts = namesIn(text).slice(0, 100);
    setOpen(false);
    // Without a wait where the suggestions have come, so that a click on the form's button finds the value there.
    const lists =
      known && parts[0] === typed.trim() && parts.length === 1 ? [known] : await Promise.all(parts.map(lookUp));
    const meant = parts.map((part, at) => namedBy(part, lists[at] ?? []) ?? (completes && lists[at]?.find(isNew)));
    const taken = parts.filter((_, at) => meant[at]);
    // More may have been typed meanwhile.
    setTyped((now) => withoutNames(now, taken));
    add(meant.filter((one) => !!one));
  };
  const tryTyped = (text: string, completes = false): void => void addTyped(text, completes).catch(() => undefined);

  const options = (isOpen ? (found?.list ?? []) : []).filter(isNew).map((one) => ({
    key: keyOf(one),
    onPick: () => pick(one),
    content: (
      <>
        <bdi>{one.name}</bdi>
        <Muted>
          {['member', 'group'].includes(one.type) && `@${one.slug} `}
          {types.length > 1 && one.type !== 'member' && t(`pickers.type.${one.type}`)}
        </Muted>
      </>
    ),
  }));
  const { control, list, handleKey } = useSuggestions(label, options);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || handleKey(event)) return;
    if (event.key === 'Enter' && typed) tryTyped(typed, true);
    else if (event.key === 'ArrowDown') setOpen(true);
    else if (event.key === 'Escape' && control['aria-expanded']) setOpen(false);
    else if (event.key === 'Backspace' && typed === '') field.setValue(field.value.slice(0, -1));
    else return;
    event.preventDefault();
  };
  // The box itself would turn the ends of lines into spaces, which names have too.
  const onPaste = (event: ClipboardEvent<HTMLInputElement>): void => {
    const names = namesIn(event.clipboardData.getData('text'));
    if (names.length < 2) return;
    event.preventDefault();
    const { selectionStart: start, selectionEnd: end } = event.currentTarget;
    const text = typed.slice(0, start ?? 0) + names.join(', ') + typed.slice(end ?? 0);
    setTyped(text);
    tryTyped(text);
  };
  const remove = (one: Picked): void => {
    field.setValue(field.value.filter((other) => other !== one));
    document.getElementById(id)?.focus();
  };

  const Line = max === 1 ? OneLine : ChipRow;
  const problem = keyIn(typed) && known?.length === 0 ? t('pickers.no_match', { name: typed.trim() }) : field.error;
  return (
    <Field field={{ ...field, error: problem }} label={label} help={help}>
      <Line $gap={1}>
        {field.value.map((one) => (
          <Chip key={keyOf(one)} name={one.name} onRemove={() => remove(one)}>
            {one.name}
          </Chip>
        ))}
        <Input
          {...control}
          {...field.control}
          aria-invalid={Boolean(problem)}
          dir="auto"
          autoCapitalize="none"
          value={typed}
          onChange={({ target: { value } }) => {
            setTyped(value);
            setOpen(true);
            if (endsName(value) || (!typed && namesIn(value).length > 1)) tryTyped(value);
          }}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          onClick={() => setOpen(true)}
          onBlur={() => tryTyped(typed)}
        />
        {list}
      </Line>
    </Field>
  );
}
