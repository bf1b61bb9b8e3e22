import type { Answer, QuestionDetail, SpaceBrief } from '@askloom/sdk/contract';
import { type Envelope, type FieldError, POST_STATUS, reachesLevel } from '@askloom/sdk/contract';
import type { ContentCall } from '@askloom/sdk/server';
import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

const PAGE_SIZE = 20;
const READS = { readOnlyHint: true, openWorldHint: false };
const WRITES = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

const page = z.number().int().min(1).default(1).describe(`Pages hold ${PAGE_SIZE}`);
// Ids have more digits than a JSON number holds.
const questionId = z.string().describe("A question's id, as text");

const slugsOf = (tags: { slug_name: string }[]): string[] => tags.map((tag) => tag.slug_name);
const dateOf = (seconds: number): string => new Date(seconds * 1000).toISOString();

/** Undefined for the default space, so that a site without spaces says nothing of them. */
const spaceOf = ({ space }: { space?: SpaceBrief }): object | undefined =>
  space && { slug: space.slug, name: space.name, restricted: space.is_restricted };

/** A refusal is told to the model in the site's own words, so that it can put its call right. */
async function resultOf(work: () => Promise<object>): Promise<CallToolResult> {
  try {
    return { content: [{ type: 'text', text: JSON.stringify(await work()) }] };
  } catch (error) {
    const { msg, data } = error as Partial<Envelope>;
    if (!msg) throw error;
    const problems = Array.isArray(data)
      ? (data as FieldError[]).map((one) => `${one.error_field}: ${one.error_msg}`)
      : [msg];
    return { isError: true, content: [{ type: 'text', text: problems.join('\n') }] };
  }
}

function describePost(post: Answer | QuestionDetail): object {
  const { count, list } = post.top_comments;
  return {
    id: post.id,
    status: Object.entries(POST_STATUS).find(([, number]) => number === post.status)?.[0],
    warnings: post.warnings,
    author: post.user_info.display_name,
    created_at: dateOf(post.create_time),
    score: post.vote_count,
    fields: post.fields,
    markdown: post.content,
    comment_count: count,
    top_comments: list.map((comment) => ({ author: comment.user_display_name, markdown: comment.original_text })),
  };
}

/** Every tool goes through `call`, which acts as the token's owner and within its scope. */
export function addTools(server: McpServer, call: ContentCall, siteUrl: string): void {
  const urlOf = (...ids: string[]): string => [siteUrl, 'questions', ...new Set(ids)].join('/');

  server.registerTool(
    'search',
    {
      description:
        'Search questions and answers. Besides words, the query takes "a phrase", [tag], space:slug, user:name, score:3, answers:0, is:question, is:article and is:answer. Pass on any warnings that a result has.',
      inputSchema: z.object({
        query: z.string(),
        order: z.enum(['relevance', 'newest', 'active', 'score']).default('relevance'),
        page,
      }),
      annotations: READS,
    },
    ({ query, ...rest }) =>
      resultOf(async () => {
        const { count, list } = await call('GET search', { ...rest, q: query, size: PAGE_SIZE });
        const results = list.map(({ object_type: type, object: hit }) => ({
          type,
          question_id: hit.question_id,
          title: hit.title,
          warnings: hit.warnings,
          is_article: hit.is_article,
          excerpt: hit.excerpt,
          score: hit.vote_count,
          accepted: hit.accepted,
          tags: slugsOf(hit.tags),
          space: spaceOf(hit),
          url: urlOf(hit.question_id, hit.id),
        }));
        return { count, results };
      }),
  );

  server.registerTool(
    'read_thread',
    {
      description:
        'Read a question with its answers, best first, or an article, as Markdown. A post with warnings may be obsolete: pass them on.',
      inputSchema: z.object({ question_id: questionId, page }),
      annotations: READS,
    },
    (input) =>
      resultOf(async () => {
        const question = await call('GET question/info', { id: input.question_id });
        const { count, list } = await call('GET answer/page', {
          ...input,
          page_size: PAGE_SIZE,
          without_deleted: true,
        });
        return {
          title: question.title,
          url: urlOf(question.id),
          tags: slugsOf(question.tags),
          space: spaceOf(question),
          is_article: question.is_article,
          ...describePost(question),
          answer_count: count,
          answers: list.map((answer) => ({
            ...describePost(answer),
            author_roles: answer.author_roles,
            accepted: answer.id === question.accepted_answer_id,
          })),
        };
      }),
  );

  server.registerTool(
    'list_tags',
    {
      description: 'List tags, the most used first.',
      inputSchema: z.object({ filter: z.string().optional().describe('Part of a name'), page }),
      annotations: READS,
    },
    ({ filter, ...rest }) =>
      resultOf(async () => {
        const { count, list } = await call('GET tags/page', { ...rest, slug_name: filter, page_size: PAGE_SIZE });
        return {
          count,
          tags: list.map((tag) => ({
            name: tag.slug_name,
            description: tag.description,
            questions: tag.question_count,
          })),
        };
      }),
  );

  server.registerTool(
    'list_spaces',
    {
      description:
        "List the spaces that the token's owner may read. Each question is in one. Only some people may read a restricted space, so do not repeat its posts elsewhere.",
      inputSchema: z.object({ page }),
      annotations: READS,
    },
    (input) =>
      resultOf(async () => {
        const all = await call('GET spaces');
        return {
          count: all.length,
          spaces: all.slice((input.page - 1) * PAGE_SIZE, input.page * PAGE_SIZE).map((space) => ({
            ...spaceOf({ space }),
            description: space.description,
            default: space.is_default,
            can_ask: reachesLevel(space.level, 'ask'),
            questions: space.question_count,
          })),
        };
      }),
  );

  server.registerTool(
    'ask_question',
    {
      description:
        "Post a question under the token's owner's name. Search first, in case it has been asked. Needs a write token.",
      inputSchema: z.object({
        title: z.string(),
        body: z.string().describe('Markdown'),
        tags: z.array(z.string()).describe('One to five; see list_tags'),
        space: z
          .string()
          .optional()
          .describe('A slug; see list_spaces. Without it, the default space, which is open to all'),
      }),
      annotations: WRITES,
    },
    ({ title, body, tags, space }) =>
      resultOf(async () => {
        const asked = await call('POST question', {
          title,
          content: body,
          tags: tags.map((name) => ({ slug_name: name })),
          space,
        });
        const { id, status, warning } = asked;
        return { id, url: urlOf(id), space: spaceOf(asked), published: status === POST_STATUS.normal, warning };
      }),
  );

  server.registerTool(
    'post_answer',
    {
      description: "Answer a question under the token's owner's name. Needs a write token.",
      inputSchema: z.object({ question_id: questionId, body: z.string().describe('Markdown') }),
      annotations: WRITES,
    },
    ({ body, ...rest }) =>
      resultOf(async () => {
        const { info, warning } = await call('POST answer', { ...rest, content: body });
        return {
          id: info.id,
          url: urlOf(info.question_id, info.id),
          published: info.status === POST_STATUS.normal,
          warning,
        };
      }),
  );
}
