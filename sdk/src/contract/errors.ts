const BAD_REQUEST = { status: 400 } as const;
const TOAST = { status: 400, data: { err_type: 'toast' } } as const;
const ALERT = { status: 400, data: { err_type: 'alert' } } as const;
const FORBIDDEN = { status: 403 } as const;
const UNAVAILABLE = { status: 503 } as const;

/**
 * Every `reason` with which a call can fail, with its usual status and the `data` that tells a client
 * how to show it. Reasons are stable, so programs may branch on them. Each is also its message's key.
 */
export const ERRORS = {
  'base.request_format_error': BAD_REQUEST,
  'base.duplicate_request_error': BAD_REQUEST,
  'base.unauthorized_error': { status: 401 },
  'base.forbidden_error': FORBIDDEN,
  'base.not_found': { status: 404 },
  'base.request_too_large': { status: 413 },
  'base.unknown': { status: 500 },
  'base.database_error': UNAVAILABLE,

  'error.email.duplicate': BAD_REQUEST,
  'error.email.illegal_email_domain_error': BAD_REQUEST,
  'error.email.need_to_be_verified': { status: 403, data: { type: 'inactive' } },
  'error.email.verify_url_expired': { status: 403, data: { type: 'url_expired' } },
  'error.email.not_configured': BAD_REQUEST,
  'error.email.send_failed': BAD_REQUEST,
  'error.object.email_or_password_incorrect': BAD_REQUEST,
  'error.object.captcha_verification_failed': BAD_REQUEST,
  'error.user.suspended': { status: 403, data: { type: 'suspended' } },
  'error.user.not_found': BAD_REQUEST,
  'error.user.username_invalid': BAD_REQUEST,
  'error.user.not_allowed_registration': BAD_REQUEST,
  'error.user.not_allowed_login_via_password': BAD_REQUEST,
  'error.user.cannot_update_your_role': BAD_REQUEST,
  'error.user.already_activated': BAD_REQUEST,
  'error.user.bad_line': BAD_REQUEST,
  'error.admin.cannot_modify_self_status': BAD_REQUEST,
  'error.login.refused': ALERT,
  'error.login.unverified_address': ALERT,
  'error.login.last_method': BAD_REQUEST,

  'error.rank.fail_to_meet_the_condition': FORBIDDEN,
  'error.rank.no_enough_rank_to_operate': FORBIDDEN,
  'error.object.not_found': BAD_REQUEST,
  'error.object.disallow_vote_your_self': TOAST,
  'error.question.not_found': BAD_REQUEST,
  'error.answer.not_found': BAD_REQUEST,
  'error.answer.question_closed_cannot_add': BAD_REQUEST,
  'error.answer.restrict_answer': FORBIDDEN,
  'error.tag.not_found': BAD_REQUEST,
  'error.tag.invalid_slug': BAD_REQUEST,
  'error.tag.recommend_tag_enter': BAD_REQUEST,
  'error.tag.reserved': BAD_REQUEST,

  'error.upload.source_unsupported': BAD_REQUEST,
  'error.upload.unsupported_file_format': BAD_REQUEST,

  'error.plugin.not_found': BAD_REQUEST,
  'error.plugin.outdated': BAD_REQUEST,
  'error.plugin.bad_archive': BAD_REQUEST,
  'error.plugin.download_failed': BAD_REQUEST,
  'error.plugin.wrong_checksum': BAD_REQUEST,
  'error.plugin.fixed': BAD_REQUEST,
  'error.plugin.newer_data': BAD_REQUEST,
  'error.plugin.consent_required': ALERT,
  'error.plugin.upgrade_failed': BAD_REQUEST,
  'error.plugin.no_previous': BAD_REQUEST,
  'error.plugin.install_off': FORBIDDEN,
  'error.plugin.login_again': FORBIDDEN,
  'error.plugin.refused': BAD_REQUEST,
  'error.plugin.unavailable': UNAVAILABLE,

  'error.database.connection_failed': ALERT,
  'error.database.create_table_failed': ALERT,
  'error.database.not_empty': ALERT,
  'error.database.unsupported': ALERT,
  'error.config.read_config_failed': ALERT,
  'error.install.create_config_failed': ALERT,
  'error.install.already_installed': FORBIDDEN,
  'error.install.token_required': FORBIDDEN,
  'error.install.not_installed': UNAVAILABLE,
} as const satisfies Record<string, { status: number; data?: object }>;

export type Reason = keyof typeof ERRORS;
