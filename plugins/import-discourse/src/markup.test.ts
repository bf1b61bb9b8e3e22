import { toMarkdown } from './markup';

const references = {
  quoted: (topic, number) => (topic === 9 ? { withheld: true } : { link: `archive:post/${number}` }),
  hashtag: (name) => (name.startsWith('tea') ? 'archive:tag/tea' : undefined),
  relinkUploads: (text) => text.replaceAll('upload://a.png', 'archive:file/1'),
  breaksLines: true,
};

test.each([
  ['![a cat|690x388, 50%](upload://a.png)', '![a cat](archive:file/1)'],
  ['[a.pdf|attachment](upload://a.png) (12 KB)', '[a.pdf](archive:file/1) (12 KB)'],
  ['![talk|video](upload://a.png)', '[talk](archive:file/1)'],
  ['upload://a.png\n\n[1]: upload://a.png', '[File](archive:file/1)\n\n[1]: archive:file/1'],
  ['[quote="a_b, post:3, topic:1"]\nOne\n[/quote]\nTwo', '> [a\\_b](archive:post/3):\n>\n> One\n\nTwo'],
  ['Before [QUOTE]one[/quote] after', 'Before\n\n> one\n\nafter'],
  ['[quote=ann]\n[quote]\nIn\n[/quote]\nOut\n[/quote]', '> ann:\n>\n> > In\n>\n> Out'],
  ['[quote]\n```\na\n\n[/quote]\n```\n[/quote]', '> ```\n> a\n> \n> [/quote]\n> ```'],
  ['[quote="a, post:1, topic:9"]\nHush [quote]x[/quote] `y`\n[/quote]\nSo', '> *The quoted post is not public.*\n\nSo'],
  ['[quote="a, post:1, topic:9"]\n[details]Hush\n[/quote]', '> *The quoted post is not public.*'],
  ['An open [quote] and a [/details]', 'An open [quote] and a [/details]'],
  ['[details="A <b>"]\nInside\n[/details]', '<details><summary>A &lt;b&gt;</summary>\n\nInside\n\n</details>'],
  ['[poll type=regular]\n* Yes\n* No\n[/poll]', '* Yes\n* No'],
  ['It was [spoiler]the butler[/spoiler].', 'It was the butler.'],
  ['[b]a[/b] [url=https://a.example]b[/url] c[i]', '<b>a</b> [b](https://a.example) c[i]'],
  ['[date=2024-03-01 time=10:00:00 timezone="Europe/Oslo"]', '2024-03-01 10:00:00 (Europe/Oslo)'],
  ['See:\n[code=js]\na[b]`x`[/b]\n:smile:\n[/code]', 'See:\n\n```js\na[b]`x`[/b]\n:smile:\n```\n'],
  ['Run [code]ls :smile:[/code]', 'Run `ls :smile:`'],
  [':smile::+1:t3: :own_one: 10:100:5', '😄👍🏼 :own_one: 10:100:5'],
  ['#tea::tag #other a#tea [x #tea](/y)', '[#tea](archive:tag/tea) #other a#tea [x #tea](/y)'],
  ['One\r\ntwo\n\n- a\n  b\n- c\n\n| a |\n|---|\n| b |', 'One  \ntwo\n\n- a  \n  b\n- c\n\n| a |\n|---|\n| b |'],
])('%j is converted', (raw, markdown) => {
  expect(toMarkdown(raw, references)).toBe(markdown);
});

test.each([
  '`:smile: [b]a[/b] upload://a.png`',
  '`[code]a[/code]`',
  '```\n[quote]\n:smile:\nb\n[/quote]\n```',
  '- item\n\n  ~~~\n  :smile:\n  b\n  ~~~',
  'Text\n\n    :smile:\n    #tea',
  '<pre>\n:smile:\nb\n</pre>',
])('the code %j stays as it is', (raw) => {
  expect(toMarkdown(raw, references)).toBe(raw);
});

test('a site with traditional line breaks gets no others', () => {
  expect(toMarkdown('One\ntwo', { ...references, breaksLines: false })).toBe('One\ntwo');
});
