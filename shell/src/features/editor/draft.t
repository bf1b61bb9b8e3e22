editor/draft.ts
