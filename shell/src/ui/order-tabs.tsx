import { Tabs, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

/** The orders of a list. The first is the default. */
export function OrderTabs({ orders, current }: { orders: readonly string[]; current: string }): ReactNode {
  const t = useTranslate();
  const options = orders.map((value) => ({ value, label: t(`order.${value}`) }));
  return <Tabs label={t('order.label')} param="order" current={current} options={options} />;
}
