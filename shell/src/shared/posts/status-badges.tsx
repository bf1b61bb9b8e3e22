import { POST_STATUS } from '@askloom/sdk/contract';
import { Badge, useTranslate, type Tone } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';

const TONES = {
  pinned: 'success',
  closed: 'info',
  unlisted: 'warning',
  pending: 'warning',
  deleted: 'danger',
} satisfies Record<string, Tone>;

/** A post as any reply has it: with its status as a number or as a word. */
interface Marked {
  status: number | string;
  pin?: number;
  show?: number;
  unlisted?: boolean;
}

export function StatusBadges({ post: { status, pin, show, unlisted } }: { post: Marked }): ReactNode {
  const t = useTranslate();
  const is = (name: keyof typeof POST_STATUS): boolean => status === name || status === POST_STATUS[name];
  const marks = {
    pinned: pin === 2,
    closed: is('closed'),
    unlisted: unlisted ?? show === 2,
    pending: is('pending'),
    deleted: is('deleted'),
  };
  return (Object.keys(TONES) as (keyof typeof TONES)[])
    .filter((name) => marks[name])
    .map((name) => (
      <Badge key={name} $tone={TONES[name]}>
        {t(`status.${name}`)}
      </Badge>
    ));
}
