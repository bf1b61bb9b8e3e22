import { Type } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { OneOf, Text, Time } from '../shapes/primitives';

const access = 'admin';

const Named = Type.Object({ name: Text({ min: 1, max: 100 }) });

const Schedule = Type.Object({
  every: OneOf(['never', 'day', 'week']),
  keep: Type.Integer({ minimum: 1, maximum: 365, description: 'How many scheduled backups stay' }),
});

export const adminBackupCalls = defineCalls({
  'GET admin/backups': {
    summary: "The backups in the site's data folder, newest first",
    access,
    reply: Type.Object({
      list: Type.Array(
        Type.Object({ name: Type.String(), bytes: Type.Integer(), created_at: Time, scheduled: Type.Boolean() }),
      ),
      running: Type.Boolean(),
      error: Type.String({ description: 'Why the last try failed, or empty' }),
    }),
  },
  'POST admin/backup': { summary: 'Start to make a backup', access },
  'DELETE admin/backup': { summary: 'Delete a backup', access, input: Named },
  'POST admin/backup/link': {
    summary: 'An address at which a backup can be downloaded once, within ten minutes',
    access,
    scope: 'none',
    input: Named,
    reply: Type.Object({ url: Type.String() }),
  },
  'GET admin/setting/backups': { summary: 'How often the site backs itself up', access, reply: Schedule },
  'PUT admin/setting/backups': {
    summary: 'Change how often the site backs itself up',
    access,
    input: Type.Partial(Schedule),
  },
});
