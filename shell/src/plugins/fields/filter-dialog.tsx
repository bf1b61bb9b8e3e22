import { FIELD_LIMITS, type FieldView } from '@askloom/sdk/contract';
import { SelectField, TextField, useFormValues, useTranslate } from '@askloom/sdk/ui';
import { Fragment, type ReactNode, useState } from 'react';
import { FormDialog } from '../../ui/form-dialog';
import { ANY, isOrdered, rangeOf } from './filters';

interface Values {
  /** The index of the chosen field. */
  chosen: number;
  /** Each field has its own, so that choosing another leaves nothing behind. */
  typed: { value: string; from: string; to: string }[];
}

function Condition({ fields }: { fields: FieldView[] }): ReactNode {
  const t = useTranslate();
  const { chosen } = useFormValues<Values>();
  const field = fields[chosen];
  if (!field) return null;

  if (isOrdered(field))
    return (
      <Fragment key={chosen}>
        {(['from', 'to'] as const).map((end) => (
          <TextField
            key={end}
            name={`typed.${chosen}.${end}`}
            label={t(`fields.filter.${end}`)}
            help={end === 'to' && t('fields.filter.range_help')}
            type={field.type}
            step="any"
          />
        ))}
      </Fragment>
    );
  const input = { name: `typed.${chosen}.value`, label: t('fields.filter.value') };
  if (field.type === 'text')
    return <TextField key={chosen} {...input} help={t('fields.filter.text_help')} maxLength={FIELD_LIMITS.text} />;
  const yesOrNo = [
    { value: 'true', label: t('fields.yes') },
    { value: 'false', label: t('fields.no') },
  ];
  const options = [
    { value: '', label: t('fields.filter.any') },
    ...(field.type === 'choice' ? field.choices : yesOrNo),
  ];
  return <SelectField key={chosen} {...input} options={options} />;
}

interface FilterDialogProps {
  fields: FieldView[];
  onAdd: (filter: string) => void;
  onClose: () => void;
}

export function FilterDialog({ fields: given, onAdd, onClose }: FilterDialogProps): ReactNode {
  const t = useTranslate();
  const [fields] = useState(given);
  const initial: Values = { chosen: 0, typed: fields.map(() => ({ value: '', from: '', to: '' })) };
  const submit = ({ chosen, typed }: Values): void => {
    const [field, { value = '', from = '', to = '' } = {}] = [fields[chosen], typed[chosen]];
    if (field) onAdd(`${field.name}:${isOrdered(field) ? rangeOf(from, to) : value.trim() || ANY}`);
  };
  return (
    <FormDialog
      title={t('fields.filter.add')}
      action={t('fields.filter.apply')}
      initial={initial}
      onSubmit={submit}
      onClose={onClose}
    >
      <SelectField
        name="chosen"
        label={t('fields.filter.field')}
        options={fields.map(({ label }, value) => ({ value, label }))}
      />
      <Condition fields={fields} />
    </FormDialog>
  );
}
