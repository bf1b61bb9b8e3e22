import { longId, parseId } from '../ids';
import type { Role } from '../roles';

/** The kinds of thing that a field, a command, a view or a slot can be about. */
export type SubjectKind = 'question' | 'answer' | 'comment' | 'tag' | 'member' | 'space';

/** Names one thing, alike in both halves of a plugin. */
export interface SubjectRef<Kind extends SubjectKind = SubjectKind> {
  type: Kind;
  /** The key that events and host services use. */
  id: number;
  /** The id that the site's calls take. For a space that is its slug. */
  wireId: string;
}

/** What a server half is told about the subject of a command or a view. */
export interface Subject<Kind extends SubjectKind = SubjectKind> extends SubjectRef<Kind> {
  /** The title of a post's question, the slug of a tag or a space, or a member's username. */
  name: string;
  url: string;
  /** This and the next are null unless it is a post. */
  questionId: number | null;
  authorId: number | null;
}

/** The member who makes a request. */
export interface Actor {
  id: number;
  username: string;
  displayName: string;
  role: Role;
  reputation: number;
  /** It is a plugin's account. */
  isBot: boolean;
  /** When they joined, in milliseconds since 1970. */
  createdAt: number;
}

/** The id that the site's calls take, for a key from an event or a host service. */
export function wireIdOf(type: Exclude<SubjectKind, 'space'>, id: number): string {
  return type === 'member' ? String(id) : longId(type, id);
}

/** The reference to something in a reply of the site's. Its `id` is 0 if the wire id names nothing of that type. */
export function subjectOf<Kind extends Exclude<SubjectKind, 'space'>>(type: Kind, wireId: string): SubjectRef<Kind> {
  const content = parseId(wireId);
  const isPlain = type === 'member' && /^\d{1,9}$/.test(wireId);
  const id = isPlain ? Number(wireId) : content?.type === type ? content.id : 0;
  return { type, id, wireId: wireIdOf(type, id) };
}
