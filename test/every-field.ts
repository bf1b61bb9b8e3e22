/** A plugin's settings with a field of every kind. */
export const EVERY_FIELD = {
  type: 'object',
  properties: {
    basics: { type: 'null', title: 'Basics', description: 'What most sites change.' },
    motto: { type: 'string', title: 'labels.motto', default: 'Ask away', 'x-public': true },
    limit: { type: 'integer', title: 'Limit', default: 3, maximum: 10 },
    home: { type: 'string', title: 'Home page', format: 'uri' },
    token: { type: 'string', title: 'Token', writeOnly: true },
    notes: { type: 'string', title: 'Notes', 'x-widget': 'textarea' },
    loud: { type: 'boolean', title: 'Loud', default: false },
    level: { type: 'integer', title: 'Level', enum: [1, 2] },
    size: {
      type: 'string',
      title: 'Size',
      enum: ['s', 'l'],
      'x-labels': { s: 'Small', l: 'Large' },
      'x-widget': 'radio',
    },
    days: { type: 'array', title: 'Days', items: { type: 'string', enum: ['sat', 'sun'] } },
    words: { type: 'array', title: 'Words', items: { type: 'string' } },
    zone: { type: 'string', title: 'Zone', 'x-widget': 'timezone' },
    logo: { type: 'string', title: 'Logo', 'x-widget': 'upload' },
    servers: {
      type: 'array',
      title: 'Servers',
      items: {
        type: 'object',
        required: ['host'],
        properties: { host: { type: 'string', title: 'Host' }, key: { type: 'string', title: 'Key', writeOnly: true } },
      },
    },
    check: { type: 'null', title: 'Test connection', 'x-action': 'POST run' },
  },
};
