import { randomUUID } from 'node:crypto';
import type { RefusalReply } from '@askloom/sdk/contract';
import { type Host, refuse, type RouteRequest } from '@askloom/sdk/server';
import { type Caller, isStaff, managerOf } from './caller';
import { BINDINGS, loadBindings, type StoredTexts, TEXTS } from './store';
import { type Binding, LIMITS, type Listed, type Opened, type Texts } from './template';

type Typed = Binding & Texts;

const KEY = /^[\da-f-]{36}$/;

const notFound = (): RefusalReply => refuse(404, 'errors.not_found');

export async function listTemplates(caller: Caller, host: Host): Promise<Listed[] | RefusalReply> {
  const { mayManageAny, describe } = await managerOf(caller);
  if (!mayManageAny) return refuse(403, 'errors.managers_only');
  const listed: Listed[] = [];
  for (const binding of await loadBindings(host)) {
    const described = await describe(binding);
    if (described) listed.push({ ...described, key: binding.key });
  }
  return listed;
}

/** The template that the route names. One that the caller may not manage is the same as none. */
async function findManaged(request: RouteRequest<object>, host: Host): Promise<Opened | undefined> {
  const { key = '' } = request.params;
  if (!KEY.test(key)) return undefined;
  // First, so that a save in between leaves the reader with an outdated version and not with an outdated binding.
  const texts = await host.collection<StoredTexts>(TEXTS).get(key);
  const binding = await host.collection<Binding>(BINDINGS).get(key);
  const described = binding && (await (await managerOf(request)).describe(binding));
  if (!texts || !described) return undefined;
  return { ...described, key, body: texts.body, guidance: texts.guidance, version: texts.version };
}

export async function openTemplate(request: RouteRequest<object>, host: Host): Promise<Opened | RefusalReply> {
  return (await findManaged(request, host)) ?? notFound();
}

const bindingOf = ({ name, kind, spaceId, tagId }: Typed): Binding => ({ name: name.trim(), kind, spaceId, tagId });

async function objectionTo(caller: Caller, typed: Typed): Promise<RefusalReply | undefined> {
  if (!typed.spaceId && !typed.tagId) return refuse('errors.no_place', 'tag');
  if (!typed.body.trim() && !typed.guidance.trim()) return refuse('errors.no_text', 'body');
  if (!typed.spaceId && !isStaff(caller)) return refuse('errors.needs_space', 'space');
  const { describe } = await managerOf(caller);
  const isUsable = async (binding: Binding): Promise<boolean> => (await describe(binding))?.isStranded === false;
  if (!(await isUsable({ ...typed, tagId: undefined }))) return refuse('errors.space', 'space');
  return (await isUsable(typed)) ? undefined : refuse('errors.tag', 'tag');
}

/** The guidance is rendered now, so that showing it costs an asker nothing. */
async function textsOf({ call }: Caller, { body, guidance }: Typed, version: number): Promise<StoredTexts> {
  const guidanceHtml = guidance.trim() && (await call('POST post/render', { content: guidance }));
  // The form does the same, and the browser half knows an untouched body by its being equal.
  return { body: body.replace(/\r\n?/g, '\n'), guidance, guidanceHtml, version };
}

export async function addTemplate(request: RouteRequest<Typed>, host: Host): Promise<{ key: string } | RefusalReply> {
  const objection = await objectionTo(request, request.input);
  if (objection) return objection;
  if ((await host.collection(BINDINGS).count()) >= LIMITS.templates)
    return refuse({ key: 'errors.too_many', values: { max: LIMITS.templates } });

  const key = randomUUID();
  const texts = await textsOf(request, request.input, 1);
  await host.batch((batch) => {
    batch.collection<StoredTexts>(TEXTS).put(key, texts);
    batch.collection<Binding>(BINDINGS).put(key, bindingOf(request.input));
  });
  return { key };
}

export async function changeTemplate(
  request: RouteRequest<Typed & { version: number }>,
  host: Host,
): Promise<{ key: string } | RefusalReply> {
  const { input } = request;
  const { key } = (await findManaged(request, host)) ?? {};
  if (!key) return notFound();
  const objection = await objectionTo(request, input);
  if (objection) return objection;

  const texts = await textsOf(request, input, input.version + 1);
  const isSaved = await host.batch((batch) => {
    batch.collection<StoredTexts>(TEXTS).update(key, texts, { version: input.version });
    batch.collection<Binding>(BINDINGS).put(key, bindingOf(input));
  });
  return isSaved ? { key } : refuse(409, 'errors.conflict');
}

export async function deleteTemplate(request: RouteRequest<object>, host: Host): Promise<RefusalReply | undefined> {
  const { key } = (await findManaged(request, host)) ?? {};
  if (!key) return notFound();
  await host.batch((batch) => {
    for (const name of [TEXTS, BINDINGS]) batch.collection(name).delete(key);
  });
  return undefined;
}
