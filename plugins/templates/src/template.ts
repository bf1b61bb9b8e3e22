// What both halves know of a template.

export const LIMITS = {
  templates: 200,
  /** How many of those that match a form are shown in it. */
  matches: 5,
  name: { min: 1, max: 60 },
  body: { min: 0, max: 10_000 },
  guidance: { min: 0, max: 5000 },
};

/** Where a template applies. It has a space, a tag or both, by id, so that new names change nothing. */
export interface Binding {
  name: string;
  kind: 'question' | 'article';
  spaceId?: number;
  tagId?: number;
}

/** Both are Markdown, and either may be empty. */
export interface Texts {
  body: string;
  guidance: string;
}

/** A tag or a space as it is called now. */
export interface Place<Type extends 'tag' | 'space'> {
  type: Type;
  id: number;
  slug: string;
  name: string;
}

/** A template as those who manage it see it in the list. */
export interface Listed extends Pick<Binding, 'name' | 'kind'> {
  key: string;
  space?: Place<'space'>;
  /** The main tag, if the template's own has been merged into that or made its synonym. */
  tag?: Place<'tag'>;
  /** Its tag or its space has been deleted, so it applies nowhere. */
  isStranded: boolean;
}

export type Opened = Listed & Texts & { version: number };

/** A template as the ask form gets it. */
export interface Match {
  key: string;
  name: string;
  body: string;
  /** Sanitised by the site. */
  guidanceHtml: string;
}

export interface Matches {
  /** The one that fits best comes first. */
  templates: Match[];
  mayManage: boolean;
}
