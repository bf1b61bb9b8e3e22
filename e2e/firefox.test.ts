import { launchFirefox } from '#test/firefox';
import { mainJourney } from '#test/journey';
import { testWith } from '#test/sites';

const FIREFOX = process.env.TEST_FIREFOX;

testWith(FIREFOX)(
  'from an empty folder to an accepted answer that survives a restart, in Firefox (needs TEST_FIREFOX)',
  async () => {
    const firefox = await launchFirefox(FIREFOX);
    try {
      await mainJourney(firefox.openTab);
      expect(firefox.problems()).toEqual([]);
    } finally {
      await firefox.close();
    }
  },
  400_000,
);
