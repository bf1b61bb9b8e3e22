import type { Site } from '../../1-base/site';
import type { Access } from '../access';
import type { Post } from '../posts/model';
import { ownerOf } from './owner';
import { presentWarnings } from './present';
import { loadValues } from './store';

/** For a list that shows no other fields. It makes no query while no field is a warning. */
export async function loadWarnings(
  site: Site,
  access: Access,
  posts: Post[],
  language: string,
): Promise<(post: Post) => string[] | undefined> {
  const hasAny = site.plugins.fields.all.some(({ display }) => display === 'warning');
  const valuesOf = await loadValues(site, site.db, hasAny ? posts : []);
  return (post) => presentWarnings(access, ownerOf(post), valuesOf(post), language);
}
