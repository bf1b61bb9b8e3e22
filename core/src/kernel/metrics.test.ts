import { newSite, testOnSqlite } from '#test/sites';

testOnSqlite('there are no metrics unless they are switched on', async () => {
  expect((await fetch(`${(await newSite()).url}/metrics`)).status).toBe(404);
});

test('the metrics count replies by status, and every line is one that Prometheus reads', async () => {
  const site = await newSite({ env: { METRICS: 'on' } });
  for (let count = 0; count < 3; count += 1) await site.visitor.attempt('GET user/tokens');
  const lines = (await (await fetch(`${site.url}/metrics`)).text()).trimEnd().split('\n');
  expect(lines).toEqual(expect.arrayContaining(['askloom_replies_total{status="401"} 3', 'askloom_plugins_failing 0']));
  expect(
    lines.filter((line) => !/^(# HELP \w+ .+|# TYPE \w+ (counter|gauge)|\w+(\{\w+="\w+"\})? [\d.]+)$/.test(line)),
  ).toEqual([]);
});
