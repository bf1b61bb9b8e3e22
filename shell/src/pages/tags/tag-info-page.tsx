import { tagPath, type MemberAction, type TagDetail } from '@askloom/sdk/contract';
import { Alert, Button, ButtonLink, Link, Muted, Row, Stack, useNotices, useTranslate, useUser } from '@askloom/sdk/ui';
import { useState, type ReactNode } from 'react';
import { isStaff } from '../../runtime/guards';
import { type PageLoader, Moved } from '../../runtime/page-loader';
import { usePage } from '../../runtime/use-page';
import { useParams } from '../../runtime/route';
import { Loaded } from '../../ui/loaded';
import { Columns } from '../../shared/layout/columns';
import { Time } from '../../ui/time';
import { FollowButton } from '../../shared/posts/follow-button';
import { PostBody } from '../../shared/posts/post-body';
import { tagInfoPath } from '../../shared/posts/post-paths';
import { TagList } from '../../shared/posts/tag-list';
import { useCounted, useThreadCountKey } from '../../ui/use-counted';
import { useDenialReason } from '../../shared/posts/use-denial-reason';
import { SidebarBox } from '../../shared/questions/sidebar-box';
import { MergeDialog, SynonymsDialog } from './tag-dialogs';
import { slugIn } from './tag-page';
import { tagsApi } from '../../shared/tags/tags-api';
import { FieldList } from '../../plugins/lazy-parts';
import { CommandMenu } from '../../plugins/commands/command-menu';

export const loadTagInfo: PageLoader = async (load, { params }) => {
  const { data: tag, error } = await load(tagsApi.endpoints.tag, { name: slugIn(params) });
  if (!tag || error) return;
  if (tag.main_tag_slug_name) return new Moved(tagInfoPath(tag.slug_name), 301);
  await load(tagsApi.endpoints.synonyms, { tag_id: tag.tag_id });
};

function Synonyms({ tag }: { tag: TagDetail }): ReactNode {
  const t = useTranslate();
  const denialReason = useDenialReason('tag.synonym');
  const [editing, setEditing] = useState(false);
  return (
    <SidebarBox title={t('tags.synonyms.title')}>
      <Loaded query={tagsApi.useSynonymsQuery({ tag_id: tag.tag_id })} part>
        {({ synonyms, member_actions: actions }) => (
          <Stack $gap={3}>
            {synonyms.length > 0 ? <TagList tags={synonyms} /> : <p>{t('tags.synonyms.none')}</p>}
            {actions.length > 0 && <Button onClick={() => setEditing(true)}>{t('tags.synonyms.edit')}</Button>}
            {denialReason && <Muted>{denialReason}</Muted>}
            {editing && <SynonymsDialog tag={tag} synonyms={synonyms} onClose={() => setEditing(false)} />}
          </Stack>
        )}
      </Loaded>
    </SidebarBox>
  );
}

function Actions({ tag }: { tag: TagDetail }): ReactNode {
  const t = useTranslate();
  const { ask, toast } = useNotices();
  const [remove] = tagsApi.useDeleteTagMutation();
  const [recover] = tagsApi.useRecoverTagMutation();
  const [merging, setMerging] = useState(false);
  const mayMerge = isStaff(useUser()) && tag.status === 'available';

  const confirm = async ({ action, name }: MemberAction): Promise<void> => {
    const destructive = action === 'delete';
    if (!(await ask({ title: name, message: t(`tags.confirm.${action}`), action: name, destructive }))) return;
    if (!(await (destructive ? remove : recover)({ tag_id: tag.tag_id })).error) toast(t(`thread.done.${action}`));
  };
  return (
    <Row>
      {tag.member_actions.map((offer) =>
        offer.action === 'edit' ? (
          <ButtonLink key={offer.action} to={`/tags/${tag.tag_id}/edit`}>
            {offer.name}
          </ButtonLink>
        ) : (
          <Button key={offer.action} onClick={() => void confirm(offer)}>
            {offer.name}
          </Button>
        ),
      )}
      {mayMerge && <Button onClick={() => setMerging(true)}>{t('tags.merge.action')}</Button>}
      <ButtonLink variant="plain" to={`/tags/${tag.tag_id}/timeline`} rel="nofollow">
        {t('history.timeline')}
      </ButtonLink>
      <CommandMenu type="tag" id={tag.tag_id} commands={tag.commands} />
      {merging && <MergeDialog tag={tag} onClose={() => setMerging(false)} />}
    </Row>
  );
}

function TagInfo({ tag }: { tag: TagDetail }): ReactNode {
  const t = useTranslate();
  const counted = useCounted();
  const countKey = useThreadCountKey();
  const denialReason = useDenialReason('tag.edit');
  usePage(t('tags.about', { tag: tag.display_name }), {
    description: tag.description,
    canonicalPath: tagInfoPath(tag.slug_name),
  });
  return (
    <Columns sidebar={<Synonyms tag={tag} />}>
      <Row $spread>
        <h1 dir="auto">{tag.display_name}</h1>
        {tag.status === 'available' && <FollowButton key={tag.tag_id} id={tag.tag_id} followed={tag.is_follower} />}
      </Row>
      {tag.status === 'deleted' && <Alert tone="danger">{t('tags.deleted')}</Alert>}
      <Row $gap={4}>
        <Muted>
          <Link to={tagPath(tag.slug_name)}>{counted(countKey, tag.question_count)}</Link>
        </Muted>
        <Muted>{counted('tags.followers', tag.follow_count)}</Muted>
        <Muted>
          {t('tags.created')} <Time at={tag.created_at} />
        </Muted>
        {tag.version > 1 && (
          <Muted>
            {t('post.edited')} <Time at={tag.updated_at} />
          </Muted>
        )}
      </Row>
      {tag.parsed_text ? <PostBody html={tag.parsed_text} /> : <p>{t('tags.undescribed')}</p>}
      {tag.fields && <FieldList values={tag.fields} />}
      <Actions tag={tag} />
      {denialReason && <Muted>{denialReason}</Muted>}
    </Columns>
  );
}

export function TagInfoPage(): ReactNode {
  return <Loaded query={tagsApi.useTagQuery({ name: slugIn(useParams()) })}>{(tag) => <TagInfo tag={tag} />}</Loaded>;
}
