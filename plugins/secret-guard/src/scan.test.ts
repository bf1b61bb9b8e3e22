import { generateKeyPairSync, randomBytes } from 'node:crypto';
import en from '../locales/en_US.json';
import { WELL_KNOWN } from './formats';
import { describeSecretIn } from './scan';

// Made anew on each run, so that this file holds nothing that a scanner would report.
const some = (count, alphabet = 'abcdefghijkmnopqrstuvwyzABCDEFGHJKLMNPQRSTUVWYZ123456789') =>
  Array.from(randomBytes(count), (byte) => alphabet[byte % alphabet.length]).join('');
const pem = (kind, options, type) => generateKeyPairSync(kind, options).privateKey.export({ type, format: 'pem' });
const rsa = pem('rsa', { modulusLength: 1024 }, 'pkcs1');
const found = (text) => describeSecretIn(text, WELL_KNOWN);

test.each([
  ['AWS access key', `id=AKIA${some(16, 'ABCDEFGH234567')},`],
  ['AWS access key', `support akia${some(16, 'abcdefgh234567')}`],
  ['AWS access key', `akia9${some(15, 'abcdefgh234567')}`],
  ['AWS secret key', `aws_secret_access_key = ${some(40)}`],
  ['AWS secret key', `"SecretAccessKey": "${some(20)}/${some(19)}"`],
  ['Azure storage key', `AccountName=a;AccountKey=${some(86)}==;`],
  ['Google API key', `?key=AIza${some(35)}&`],
  ['Google OAuth secret', `GOCSPX-${some(28)}`],
  ['GitHub token', `https://ghp_${some(36)}@github.com`],
  ['GitHub token', `令牌是github_pat_${some(22)}_${some(59)}。`],
  ['GitHub token', `ghs\\_${some(18)}\u200b${some(18)}`],
  ['GitLab token', `glpat-${some(20)}`],
  ['Slack token', `xoxb-1234567890-1234567890123-${some(24)}`],
  ['Slack webhook', `https://hooks.slack.com/services/T${some(9)}/B${some(10)}/${some(24)}`],
  ['Discord webhook', `https://discord.com/api/webhooks/123456789012345678/${some(68)}`],
  ['Stripe key', `sk_live_${some(99)}`],
  ['OpenAI key', `sk-proj-${some(74)}T3BlbkFJ${some(74)}`],
  ['Anthropic key', `sk-ant-api03-${some(95)}`],
  ['Hugging Face token', `hf_${some(34, 'abcdefGHJK')}`],
  ['npm token', `_authToken=npm_${some(36)}`],
  ['PyPI token', `pypi-AgEIcHlwaS5vcmc${some(70)}`],
  ['Docker Hub token', `dckr_pat_${some(27)}`],
  ['SendGrid key', `SG.${some(22)}.${some(43)}`],
  ['Atlassian token', `ATATT3${some(186)}`],
  ['DigitalOcean token', `dop_v1_${some(64, '123abc')}`],
  ['Shopify token', `shpat_${some(32, '123abc')}`],
  ['Vault token', `hvs.${some(95)}`],
])('finds a %s', (wanted, text) => {
  const { key, values } = found(text);
  expect([key, en.kinds[values.kind.replace('kinds.', '')].replace('{{name}}', values.name), values.line]).toEqual([
    'found.token',
    wanted,
    1,
  ]);
});

test.each([
  ['as it is saved', rsa],
  ['with Windows line ends, in a quotation', rsa.replaceAll('\n', '\r\n> ')],
  ['inside JSON', JSON.stringify({ private_key: pem('ec', { namedCurve: 'P-256' }, 'pkcs8') })],
  ['of the shortest kind', pem('ed25519', {}, 'pkcs8')],
])('finds a private key %s, and says where', (_how, text) =>
  expect(found(`It fails:\n\n${text}`)).toMatchObject({ key: 'found.key_on_line', values: { line: 3 } }),
);

test.each([
  'AKIAIOSFODNN7EXAMPLE',
  'asiapacificdatacentr',
  'aws_secret_access_key = wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY',
  `ghp_${'x'.repeat(36)}`,
  'A token starts with ghp_ or xoxb-your-token-goes-right-here.',
  'My file starts with -----BEGIN RSA PRIVATE KEY----- but ssh wants -----BEGIN OPENSSH PRIVATE KEY-----.',
  generateKeyPairSync('ed25519').publicKey.export({ type: 'spki', format: 'pem' }),
  `commit ${some(40, '0123456789abcdef')} set npm_config_registry and pk_live_${some(24)}`,
])('lets pass: %s', (text) => expect(found(text)).toBeUndefined());

test('a placeholder does not hide a token that follows it', () => {
  expect(found(`ghp_${'x'.repeat(36)}\nghp_${some(36)}`)).toMatchObject({ values: { line: 2 } });
});
