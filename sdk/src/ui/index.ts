export { subjectOf, type SubjectRef } from '../contract';
export { Alert, type Tone } from './alert';
export { Avatar } from './avatar';
export { Button, ButtonLink } from './button';
export {
  defineUi,
  type AskProps,
  type AskValues,
  type CommandProps,
  type PluginUi,
  type PropsOf,
  type SlotProps,
} from './define-ui';
export { Dialog } from './dialog';
export { EnvironmentContext, TranslateContext, useAddress, useNavigate, useTranslate } from './environment';
export type { Environment, Translate } from './environment';
export { fieldErrorsOf, isFailure, type CallOptions, type Failure } from './failure';
export { AskBeforeLeaving, LeavingContext, type AskBeforeLeavingProps } from './form/ask-before-leaving';
export { CheckboxField, RadioField, SelectField } from './form/choice-fields';
export { controlStyle, Input } from './form/control';
export { Field, useField, useFormIsUnsaved, useFormSetter, useFormValues, type FieldState } from './form/field';
export { Form, SubmitButton, type FormControls } from './form/form';
export { PickerContext, PickerField, type Picked, type PickerFieldProps } from './form/picker-field';
export { TextAreaField, TextField } from './form/text-fields';
export { formatCount, formatDate, formatElapsed, formatSince, pageLocale } from './formats';
export { Badge, Card, Muted, Row, Stack, Table, VisuallyHidden } from './layout';
export { Link } from './link';
export { Menu, type MenuItem } from './menu';
export { NoticesProvider, useNotices, type Notices } from './notices';
export { Pager } from './pager';
export { PluginContext, usePublicSettings, useRefresh, useRouteCall, useRouteData } from './plugin';
export type { CallRoute, RouteData } from './plugin';
export { useLatestQueryLink, useQueryLink } from './query-links';
export { SiteContext, useCall, useLogIn, useSiteInfo, useUser, type MakeCall, type SiteAccess } from './site';
export { EmptyState, Skeleton } from './states';
export { StreamContext, useRouteStream, type StreamRoute } from './streams';
export { Tabs } from './tabs';
export { GlobalStyle, NARROW, PHONE } from './tokens';
export { useReachableUploads } from './uploads';
