// Writes the published JSON Schema of an archive's lines from the built SDK.
const fs = require('node:fs');
const path = require('node:path');
const { ROOT } = require('./install');

const { ARCHIVE_RECORDS, ARCHIVE_VERSION } = require(path.join(ROOT, 'sdk/dist/cjs/contract'));

const SCHEMA = path.join(ROOT, 'docs/archive.schema.json');

function archiveSchema() {
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `One line of an Askloom archive, version ${ARCHIVE_VERSION}`,
    oneOf: Object.values(ARCHIVE_RECORDS),
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

module.exports = { archiveSchema, SCHEMA };

if (require.main === module) fs.writeFileSync(SCHEMA, archiveSchema());
