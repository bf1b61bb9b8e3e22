import { useEffect, useState } from 'react';
import { settingsApi } from './settings-api';

/** Keeps a language for this browser, and loads the page again, since the server has worded much of it. */
export function useChooseLanguage(): (language: string) => Promise<void> {
  const [keep] = settingsApi.useKeepLanguageMutation();
  const [choices, setChoices] = useState(0);
  // In an effect, so that a form which has just been saved no longer asks before leaving.
  useEffect(() => void (choices > 0 && location.reload()), [choices]);
  return async (language) => {
    await keep({ language }).unwrap();
    setChoices((count) => count + 1);
  };
}
