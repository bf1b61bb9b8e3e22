import all from '../locales/en_US.json?fields';
import { english } from '../runtime/english';

export { FieldChanges } from './fields/field-changes';
export { FieldFilters } from './fields/field-filters';
export { FieldList } from './fields/field-list';
export { FieldMarks } from './fields/field-marks';
export { FieldOperators } from './fields/field-operators';
export { SlotView } from './views/slot-view';

// They show on the home page, which has few strings of its own.
Object.assign(english, { fields: all.fields });
