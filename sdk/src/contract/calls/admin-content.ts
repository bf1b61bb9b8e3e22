import { Type, type Static } from '@sinclair/typebox';
import { defineCalls } from '../call';
import { LIMITS } from '../limits';
import {
  Flag,
  MaybeArticle,
  Nullable,
  ObjectId,
  ObjectIdOrZero,
  OneOf,
  PageOf,
  Paging,
  TextUpTo,
  Time,
} from '../shapes/primitives';
import { InSpace } from '../shapes/spaces';
import { UserBrief } from '../shapes/users';

const access = 'admin';

const listed = {
  id: ObjectId,
  url_title: Type.String(),
  vote_count: Type.Integer(),
  create_time: Time,
  update_time: Time,
  user_info: UserBrief,
  ...InSpace,
};

const Dashboard = Type.Object({
  question_count: Type.Integer(),
  answer_count: Type.Integer(),
  comment_count: Type.Integer(),
  vote_count: Type.Integer(),
  user_count: Type.Integer(),
  answered_count: Type.Integer({ description: 'Of the questions' }),
  first_answer_seconds: Nullable(Type.Integer({ description: "The median wait for someone else's answer" })),
  days: Type.Array(
    Type.Object({ date: Type.String(), questions: Type.Integer(), answers: Type.Integer(), members: Type.Integer() }),
    { description: "The last 30, in the site's time zone" },
  ),
  occupying_storage_space: Type.String(),
  database_version: Type.String(),
  database_size: Type.String(),
  counted_at: Time,
  report_count: Type.Integer({ description: 'What waits for review. From here on, nothing is cached' }),
  uploading_files: Type.Boolean({ description: 'The data folder can be written' }),
  smtp: OneOf(['enabled', 'not_configured']),
  https: Type.Boolean(),
  login_required: Type.Boolean(),
  time_zone: Type.String(),
  app_start_time: Type.String({ description: 'The uptime, in seconds' }),
  go_version: Type.String({ description: 'The runtime' }),
  version_info: Type.Object({ version: Type.String(), revision: Type.String(), remote_version: Type.String() }),
  is_outdated: Type.Boolean(),
  stuck_jobs: Type.Array(Type.Object({ queue: Type.String(), count: Type.Integer(), error: Type.String() })),
});
export type Dashboard = Static<typeof Dashboard>;

export const adminContentCalls = defineCalls({
  'GET admin/dashboard': {
    summary: "The site's figures, which are kept for an hour, and its health",
    access,
    input: Type.Object({ fresh: Type.Optional(Type.Boolean({ description: 'Count again now' })) }),
    reply: Type.Object({ info: Dashboard }),
  },
  'POST admin/jobs/retry': { summary: 'Run the background jobs that have failed again now', access },
  'GET admin/question/page': {
    summary: 'A page of the questions with one status, newest first',
    access,
    input: Type.Object({
      ...Paging,
      status: Type.Optional(OneOf(['normal', 'closed', 'deleted', 'pending'])),
      query: Type.Optional(Type.String({ maxLength: 100, description: 'Part of a title, or question:<id>' })),
    }),
    reply: PageOf(
      Type.Object({
        ...listed,
        title: Type.String(),
        answer_count: Type.Integer(),
        accepted_answer_id: ObjectIdOrZero,
        pin: Flag,
        show: Flag,
        edit_time: Time,
        ...MaybeArticle,
      }),
    ),
  },
  'PUT admin/question/status': {
    summary: 'Give a question a status. Making a held one available approves it',
    access,
    input: Type.Object({
      question_id: ObjectId,
      status: OneOf(['available', 'closed', 'deleted']),
      close_type: Type.Optional(Type.Integer()),
      close_msg: Type.Optional(TextUpTo(LIMITS.reasonText.max)),
    }),
  },
  'GET admin/answer/page': {
    summary: 'A page of the answers with one status, newest first',
    access,
    input: Type.Object({
      ...Paging,
      status: Type.Optional(OneOf(['normal', 'deleted', 'pending'])),
      query: Type.Optional(
        Type.String({ maxLength: 100, description: "Part of the question's title, or answer:<id>" }),
      ),
      question_id: Type.Optional(ObjectId),
    }),
    reply: PageOf(
      Type.Object({
        ...listed,
        question_id: ObjectId,
        description: Type.String(),
        accepted: Flag,
        question_info: Type.Object({ title: Type.String() }),
      }),
    ),
  },
  'PUT admin/answer/status': {
    summary: 'Give an answer a status. Making a held one available approves it',
    access,
    input: Type.Object({ answer_id: ObjectId, status: OneOf(['available', 'deleted']) }),
  },
});
