import { type Picked, RadioField, TextField, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Picker } from '../../plugins/picker/picker';
import { FormDialog } from '../../ui/form-dialog';

interface Props {
  onChoose: (operator: string) => void;
  onClose: () => void;
}

const TIMES = ['created', 'updated'] as const;

function PickDialog({ type, onChoose, onClose }: Props & { type: 'tag' | 'space' }): ReactNode {
  const t = useTranslate();
  return (
    <FormDialog<{ picked: Picked[] }>
      title={t(`search.filters.by_${type}`)}
      action={t('fields.filter.apply')}
      initial={{ picked: [] }}
      onSubmit={({ picked: [one] }) => one && onChoose(type === 'tag' ? `[${one.slug}]` : `space:${one.slug}`)}
      onClose={onClose}
    >
      <Picker name="picked" label={t(`search.filters.${type}`)} types={[type]} max={1} required />
    </FormDialog>
  );
}

function DateDialog({ onChoose, onClose }: Props): ReactNode {
  const t = useTranslate();
  return (
    <FormDialog
      title={t('search.filters.by_date')}
      action={t('fields.filter.apply')}
      initial={{ time: 'created', from: '', to: '' }}
      onSubmit={({ time, from, to }) => onChoose(from || to ? `${time}:${from === to ? from : `${from}..${to}`}` : '')}
      onClose={onClose}
    >
      <RadioField
        name="time"
        label={t('search.filters.date')}
        options={TIMES.map((value) => ({ value, label: t(`search.filters.${value}`) }))}
      />
      <TextField name="from" label={t('fields.filter.from')} type="date" max="9999-12-31" />
      <TextField
        name="to"
        label={t('fields.filter.to')}
        help={t('fields.filter.range_help')}
        type="date"
        max="9999-12-31"
      />
    </FormDialog>
  );
}

/** For what a menu has no room for. */
export function FilterDialog({ type, ...props }: Props & { type: 'tag' | 'space' | 'date' }): ReactNode {
  return type === 'date' ? <DateDialog {...props} /> : <PickDialog type={type} {...props} />;
}
