// Votes, favourites and descriptions of tags.
import type { ArchiveRecord } from '@askloom/sdk/server';
import type { CategoryTag } from './categories';
import type { Conversion } from './conversion';
import type { Row } from './row';
import type { Site } from './site';

export type Readers = Record<string, (row: Row) => Iterable<ArchiveRecord>>;

export function activityReaders(site: Site, categories: Map<number, CategoryTag>, conversion: Conversion): Readers {
  const space = site.space?.id;
  return {
    *uservotes(row) {
      if (row.number('flag')) conversion.skip('flags');
      if (row.number('vote') === 0) return;
      yield {
        type: 'vote',
        post: site.postId(row.number('postid')),
        member: row.text('userid'),
        value: row.number('vote') > 0 ? 1 : -1,
        created_at: conversion.moment(row.text('voteupdated') || row.text('votecreated')),
      };
    },
    *userfavorites(row) {
      const [member, kind, id] = [row.text('userid'), row.text('entitytype'), row.number('entityid')];
      const category = kind === 'C' && categories.get(id);
      if (kind === 'Q') yield { type: 'bookmark', member, post: site.postId(id) };
      else if (category) yield { type: 'follow', member, tag: category.name };
      else if (kind === 'U') conversion.skip('favourites that are members');
    },
    ...(site.tagFans.size > 0 && {
      *words(row) {
        const fans = site.tagFans.get(row.number('wordid')) ?? [];
        for (const member of fans) yield { type: 'follow', member, tag: row.text('word') };
      },
    }),
    *tagmetas(row) {
      if (row.text('title') !== 'description') return;
      const spaces = space === undefined ? undefined : [space];
      yield { type: 'tag', name: row.text('tag'), description: row.text('content'), format: 'html', spaces };
    },
  };
}
