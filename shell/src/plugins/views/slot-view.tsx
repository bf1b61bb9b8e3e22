import type { ReactNode } from 'react';
import { ViewHtml } from './view-html';
import { useView } from './views-api';

/** A server half's part of a slot. `id` names what the slot is about. One that is empty or has failed stays away. */
export function SlotView({ slug, name, id }: { slug: string; name: string; id?: string }): ReactNode {
  const view = useView({ plugin_slug_name: slug, name, object_id: id });
  return view?.html && <ViewHtml slug={slug} name={name} html={view.html} />;
}
