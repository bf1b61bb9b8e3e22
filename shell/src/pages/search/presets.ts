/** The operators that the menus offer, by the names of their labels. */
export const PRESETS = {
  date: { week: 'created:7d..', month: 'created:1m..', year: 'created:1y..' },
  answers: { answered: 'answered:yes', accepted: 'answered:accepted', unanswered: 'answered:no' },
};

export const presetOf = (operator: string): string | undefined =>
  Object.entries({ ...PRESETS.date, ...PRESETS.answers }).find(([, preset]) => preset === operator.toLowerCase())?.[0];
