import { definePlugin } from '@askloom/sdk/server';
import { nameExperts } from './name-experts';
import { findGaps, listExperts, whoIsTold } from './queries';
import { hearOfQuestions, remind } from './tell';
import type { Types } from './types';

export default definePlugin<Types>({
  routes: { 'GET experts': listExperts, 'PATCH experts': nameExperts, 'GET told': whoIsTold, 'GET gaps': findGaps },
  onEvents: hearOfQuestions,
  onJob: remind,
});
