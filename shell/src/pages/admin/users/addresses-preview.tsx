import type { AddressOutcome, Reply } from '@askloom/sdk/contract';
import { Badge, Button, Muted, Stack, useTranslate, type Tone } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { CandidateField, useDescribe } from './candidate-field';
import type { MergePair } from './merge-dialog';
import { PreviewTable } from './preview-table';

export type AddressLine = Reply<'POST admin/users/addresses/preview'>[number];

const TONES: Record<AddressOutcome, Tone> = {
  ready: 'success',
  done: 'info',
  repeated: 'info',
  ambiguous: 'warning',
  conflict: 'warning',
  taken: 'warning',
  has_address: 'danger',
  unknown: 'danger',
  no_address: 'danger',
  several_addresses: 'danger',
};

export const isInDoubt = ({ outcome }: AddressLine): boolean => ['warning', 'danger'].includes(TONES[outcome]);

interface OutcomeProps {
  line: AddressLine;
  index: number;
  onMerge: (pair: MergePair) => void;
}

function Outcome({ line: { outcome, members, owner }, index, onMerge }: OutcomeProps): ReactNode {
  const t = useTranslate();
  const describe = useDescribe();
  const others = [{ value: '', label: t('admin.users.addresses.skip') }];
  return (
    <Stack $gap={1}>
      <div>
        <Badge $tone={TONES[outcome]}>{t(`admin.users.addresses.outcome.${outcome}`)}</Badge>
      </div>
      {owner && <Muted>{t('admin.users.addresses.owner', { member: describe(owner) })}</Muted>}
      {outcome === 'ambiguous' || outcome === 'conflict' ? (
        <CandidateField name={`chosen.${index}`} members={members} others={others} />
      ) : (
        members.map((member) => (
          <div key={member.user_id}>
            {owner ? (
              <Button onClick={() => onMerge({ user_id: member.user_id, into_user_id: owner.user_id })}>
                {t('admin.users.addresses.merge', { username: member.username })}
              </Button>
            ) : (
              <Muted>{describe(member)}</Muted>
            )}
          </div>
        ))
      )}
    </Stack>
  );
}

/** What would become of each line. The form's `chosen` says whom a doubtful one means. */
export function AddressesPreview({
  lines,
  onMerge,
}: { lines: AddressLine[] } & Pick<OutcomeProps, 'onMerge'>): ReactNode {
  const t = useTranslate();
  const ready = lines.filter(({ outcome }) => outcome === 'ready').length;
  return (
    <>
      <p>{t('admin.users.addresses.summary', { ready, doubtful: lines.filter(isInDoubt).length })}</p>
      <PreviewTable
        titles={[t('admin.users.addresses.pasted'), t('admin.users.addresses.result')]}
        rows={lines}
        isInDoubt={isInDoubt}
        cellsOf={(line, index) => (
          <>
            <td>
              <bdi>{line.name}</bdi>
              <div>{line.email}</div>
              <Muted>{t('admin.users.addresses.line', { line: line.line })}</Muted>
            </td>
            <td>
              <Outcome line={line} index={index} onMerge={onMerge} />
            </td>
          </>
        )}
      />
    </>
  );
}
