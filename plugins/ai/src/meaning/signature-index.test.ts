import { embeddingOf } from '#test/model-server';
import { cutOff } from './model';
import { signatureOf } from './signature';
import { SignatureIndex } from './signature-index';
import { quantise, similarity, toHex } from './vectors';

const signed = (text, dimensions = 64) => signatureOf(quantise(embeddingOf(text, '', dimensions)));
const ALL = { spaceIds: new Set([1, 2]), onlyQuestions: false };

test.each([384, 3072])('in %i dimensions, the nearest signatures are those of the nearest vectors', (dimensions) => {
  const index = new SignatureIndex();
  const texts = ['x y z', 'a b y z', 'a b c d', 'a x y z', 'a b c z'];
  texts.forEach((text, postId) =>
    index.put({ postId, spaceId: 1, isQuestion: true, signatures: [signed(text, dimensions)] }),
  );
  expect(index.nearest(signed('a b c d', dimensions), ALL, 4)).toEqual([2, 4, 1, 3]);
});

test('the scope applies before the limit, and posts can be replaced and removed', () => {
  const index = new SignatureIndex();
  const [near, further, far] = ['a b', 'a b c', 'x'].map((text) => signed(text));
  const put = (postId, signatures, more = {}) =>
    index.put({ postId, spaceId: 1, isQuestion: false, signatures, ...more });
  for (let postId = 1; postId <= 5000; postId += 1) put(postId, [near]);
  put(6000, [far, further], { spaceId: 2 });
  put(6001, [further], { isQuestion: true });

  expect(index.nearest(near, { ...ALL, spaceIds: new Set([2]) }, 1)).toEqual([6000]);
  expect(index.nearest(near, { ...ALL, onlyQuestions: true }, 1)).toEqual([6001]);
  expect(index.nearest(near, { ...ALL, postIds: new Set([4999]) }, 1)).toEqual([4999]);

  for (let postId = 1; postId <= 5000; postId += 1) put(postId, []);
  put(6000, [far]);
  expect(index.nearest(near, ALL, 10)).toEqual([6001, 6000]);
});

test.each([0, 2])(
  'the cut-off parts near from unrelated where all vectors share a direction of weight %i',
  (weight) => {
    const shared = embeddingOf('shared');
    const vectorOf = (text) => quantise(embeddingOf(text).map((value, at) => value + weight * shared[at]));
    const model = { dimensions: 256, references: toHex(['p', 'q', 'r', 's'].map(vectorOf)) };
    const query = vectorOf('a b');
    const passes = (text) => similarity(query, vectorOf(text)) >= cutOff(query, model, 35);
    expect([passes('a b c d'), passes('x y')]).toEqual([true, false]);
  },
);
