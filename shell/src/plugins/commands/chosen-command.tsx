import { type CommandOwner, type OfferedCommand, subjectOf } from '@askloom/sdk/contract';
import { type CommandProps, Dialog, fieldErrorsOf, isFailure, useCall, useNotices } from '@askloom/sdk/ui';
import { useRefresh, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { PluginFailed, RemotePart } from '../remote-part';
import { useRemotes } from '../slot';

interface ChosenProps {
  type: CommandOwner;
  id: string;
  version?: number;
  command: OfferedCommand;
  onDone: () => void;
}

/** A second run while one is under way joins it. */
function useRun({ type, id, version, command, onDone }: ChosenProps): CommandProps['run'] {
  const t = useTranslate();
  const call = useCall();
  const refresh = useRefresh();
  const { toast } = useNotices();
  const underWay = useRef<ReturnType<CommandProps['run']>>(undefined);
  const { plugin_slug_name: slug, name } = command;

  const send: CommandProps['run'] = async (input) => {
    const asked = { plugin_slug_name: slug, name, object_type: type, object_id: id, version };
    const result = await call('POST plugin/command', { ...asked, input: input as Record<string, unknown> | undefined });
    const link = result.url ? { to: result.url, label: t('commands.open') } : undefined;
    toast(result.message || t('commands.done'), 'success', link);
    refresh();
    onDone();
    return result;
  };
  return (input) => (underWay.current ??= send(input).finally(() => (underWay.current = undefined)));
}

/** The dialog opens before the plugin's part has loaded, when all that can take the focus is its close button. */
function focusFirstField(): void {
  const closeButton = document.querySelector('dialog > button:last-child:focus');
  closeButton?.parentElement?.querySelector<HTMLElement>('input, select, textarea, [contenteditable=true]')?.focus();
}

function CommandDialog({ type, id, command, onDone, run }: ChosenProps & Pick<CommandProps, 'run'>): ReactNode {
  const remote = useRemotes().find((one) => one.slug_name === command.plugin_slug_name);
  const props: CommandProps = { subject: subjectOf(type, id), run, close: onDone };
  return createPortal(
    <Dialog title={command.label.replace(/(…|\.{3})$/, '')} onClose={onDone}>
      {remote ? (
        <RemotePart
          remote={remote}
          essential
          pick={({ commands }) => commands?.[command.name]}
          props={props}
          onShown={focusFirstField}
        />
      ) : (
        <PluginFailed name={command.plugin_slug_name} />
      )}
    </Dialog>,
    document.body,
  );
}

/** Sees a command through, from being chosen in a menu: its question, its dialog, its call and its result. */
export function ChosenCommand(chosen: ChosenProps): ReactNode {
  const { label, confirm, has_dialog: hasDialog } = chosen.command;
  const { ask, toast } = useNotices();
  const refresh = useRefresh();
  const run = useRun(chosen);
  const [isOpen, setOpen] = useState(false);

  const proceed = async (isAgreed: boolean): Promise<void> => {
    if (!isAgreed) return chosen.onDone();
    if (hasDialog) return setOpen(true);
    try {
      await run();
    } catch (error) {
      if (isFailure(error) && !error.shown) toast(fieldErrorsOf(error)[0]?.error_msg ?? error.msg, 'danger');
      // Someone else may have been first, and the menu be out of date.
      refresh();
      chosen.onDone();
    }
  };
  const start = useEffectEvent(() =>
    Promise.resolve(!confirm || ask({ title: label, message: confirm, action: label })).then(proceed),
  );
  useEffect(() => void start(), []);

  return isOpen && <CommandDialog {...chosen} run={run} />;
}
