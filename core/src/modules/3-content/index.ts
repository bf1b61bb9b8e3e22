// Posts, tags and spaces: storing and changing them, and the rules for who may read or change which.
import type { SetUp } from '../1-base/site';
import type { Access } from './access';
import { setUpAnswers } from './answers';
import { setUpArticles } from './articles';
import { setUpComments } from './comments';
import { setUpEdits } from './edits';
import { setUpFollows } from './follows';
import { setUpSpaces } from './manage-spaces';
import { setUpPosts } from './posts';
import { setUpQuestions } from './questions';
import { setUpSiteAddress } from './site-address';
import { setUpTags } from './tags';

export const content: SetUp<Access>[] = [
  setUpSpaces,
  setUpPosts,
  setUpTags,
  setUpQuestions,
  setUpAnswers,
  setUpArticles,
  setUpComments,
  setUpFollows,
  setUpEdits,
  setUpSiteAddress,
];
