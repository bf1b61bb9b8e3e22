import { subjectOf, type UserProfile } from '@askloom/sdk/contract';
import { Muted, Stack, useTranslate } from '@askloom/sdk/ui';
import type { ReactNode } from 'react';
import { Slot } from '../../plugins/slot';
import { BadgeCards } from '../../shared/badges/badge-cards';
import { badgesApi } from '../../shared/badges/badges-api';
import { Loaded } from '../../ui/loaded';
import { Section } from '../../ui/section';
import { PostBody } from '../../shared/posts/post-body';
import { peopleApi } from './people-api';
import { AnswerRow, QuestionRow } from './profile-rows';
import { FieldList } from '../../plugins/lazy-parts';

function Best({ type, children }: { type: 'answers' | 'questions'; children: ReactNode[] }): ReactNode {
  const t = useTranslate();
  return (
    <Stack as="section" $gap={1}>
      <h2>{t(`profile.top.${type}`)}</h2>
      {children.length > 0 ? <div>{children}</div> : <Muted>{t(`profile.empty.${type}`)}</Muted>}
    </Stack>
  );
}

export function Overview({ username, user }: { username: string; user: UserProfile }): ReactNode {
  const t = useTranslate();
  const badges = badgesApi.useRecentBadgesQuery({ username }).currentData?.list ?? [];
  return (
    <Stack $gap={5}>
      {user.bio_html && <PostBody html={user.bio_html} />}
      {user.fields && <FieldList values={user.fields} />}
      <Slot name="profile" props={{ user, subject: subjectOf('member', user.id) }} />
      <Loaded query={peopleApi.useTopPostsQuery({ username })} part>
        {({ answer: answers, question: questions }) => (
          <>
            <Best type="answers">
              {answers.map((answer) => (
                <AnswerRow key={answer.answer_id} answer={answer} />
              ))}
            </Best>
            <Best type="questions">
              {questions.map((question) => (
                <QuestionRow key={question.question_id} question={question} />
              ))}
            </Best>
          </>
        )}
      </Loaded>
      {badges.length > 0 && (
        <Section title={t('badges.recent')}>
          <BadgeCards badges={badges} username={username} />
        </Section>
      )}
    </Stack>
  );
}
