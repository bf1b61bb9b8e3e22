import { Form, type Picked, PickerField, Row, Stack, SubmitButton, Tabs, TextField } from '@askloom/sdk/ui';
import { useAddress, useNavigate, useQueryLink, useSiteInfo, useTranslate } from '@askloom/sdk/ui';
import { type ReactNode, useState } from 'react';
import { styled } from 'styled-components';
import { calendarOf, FIRST_DAY, firstDayOf, LAST_DAY, type Preset } from '../calendar';
import type { Filters } from '../report';

/** The first is the default. */
const PRESETS = ['month', 'quarter', 'year', 'all'] as const satisfies Preset[];

const Fields = styled.div`
  display: flex;
  flex-wrap: wrap;
  align-items: end;
  gap: var(--space-3);

  > :not(button) {
    flex: 1 1 140px;
    min-inline-size: 0;
  }
  input[type='date'] {
    block-size: 38px;
  }
`;

export interface Choice {
  filters: Filters;
  /** Undefined if the address has dates of its own. */
  preset?: Preset;
}

/** What the address asks for. */
export function useChoice(): Choice {
  const { query } = useAddress();
  const { time_zone: timeZone } = useSiteInfo().interface;
  const [now] = useState(Date.now);
  const [from, to, space, tag] = ['from', 'to', 'space', 'tag'].map((key) => query.get(key) || undefined);
  if (from ?? to) return { filters: { from, to, space, tag } };
  const preset = PRESETS.find((one) => one === query.get('span')) ?? PRESETS[0];
  const today = calendarOf(timeZone).dayOf(now);
  return { preset, filters: { from: firstDayOf(preset, today), to: today, space, tag } };
}

/** The address has only the slug. */
const pickedAs = (type: Picked['type'], slug?: string): Picked[] => (slug ? [{ type, id: 0, slug, name: slug }] : []);

export function FilterForm({ filters, preset }: Choice): ReactNode {
  const t = useTranslate();
  const linkTo = useQueryLink();
  const navigate = useNavigate();
  const { has_spaces: hasSpaces } = useSiteInfo();
  const initial = {
    from: filters.from ?? '',
    to: filters.to ?? '',
    space: pickedAs('space', filters.space),
    tag: pickedAs('tag', filters.tag),
  };

  const show = ({ from, to, space, tag }: typeof initial): void => {
    // A preset that was left alone stays one, so that a bookmark of it moves with the days.
    const isSameSpan = from === initial.from && to === initial.to;
    const span = { span: from || to ? undefined : 'all', from: from || undefined, to: to || undefined };
    navigate(linkTo({ ...(!isSameSpan && span), space: space[0]?.slug, tag: tag[0]?.slug }));
  };
  const days = { type: 'date', min: FIRST_DAY, max: LAST_DAY };

  return (
    <Stack $gap={3}>
      <Row>
        <Tabs
          label={t('filters.span')}
          current={preset ?? ''}
          options={PRESETS.map((value, index) => ({
            value,
            label: t(`span.${value}`),
            to: linkTo({ span: index === 0 ? undefined : value, from: undefined, to: undefined }),
          }))}
        />
      </Row>
      <Form key={JSON.stringify(filters)} initial={initial} onSubmit={show}>
        <Fields>
          <TextField name="from" label={t('filters.from')} {...days} />
          <TextField name="to" label={t('filters.to')} {...days} />
          {(hasSpaces || filters.space) && (
            <PickerField name="space" label={t('column.space')} types={['space']} max={1} />
          )}
          <PickerField name="tag" label={t('column.tag')} types={['tag']} max={1} />
          <SubmitButton>{t('filters.show')}</SubmitButton>
        </Fields>
      </Form>
    </Stack>
  );
}
