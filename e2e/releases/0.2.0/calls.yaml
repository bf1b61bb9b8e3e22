# The calls of 0.2.0. ../README.md explains the form.
GET /answer/api/v1/siteinfo:
  reply: { legal_pages: [string], has_introduction: boolean, has_spaces: boolean, has_articles: boolean,
    can_write_articles: boolean, has_old_addresses?: boolean, has_groups: boolean, maintenance: boolean,
    passkeys: string, can_send_mail: boolean, version: string, revision: string,
    general: { name: string, short_description: string, description: string, site_url: string, contact_email: string,
      check_update: boolean, permalink: integer },
    interface: { language: string, detect_language: boolean, time_zone: string, default_avatar: string },
    branding: { logo: string, mobile_logo: string, square_icon: string, favicon: string },
    login: &siteinfo.login { allow_new_registrations: boolean, allow_email_registrations: boolean, allow_password_login: boolean,
      require_email_verification: boolean, approve_new_members: boolean, login_required: boolean,
      allow_email_domains: [string], allow_any_script_names: boolean, max_password_length: integer },
    theme: &siteinfo.theme { theme: string, color_scheme: string,
      theme_config: { $key?: { navbar_style: string, primary_color: string } },
      theme_options: [{ label: string, value: string }] },
    custom_css_html: &siteinfo.custom_css_html { custom_css: string, custom_head: string, custom_header: string, custom_footer: string,
      custom_sidebar: string },
    site_seo: { permalink: integer, robots: string },
    site_users: &siteinfo.site_users { default_avatar: string, gravatar_base_url: string, allow_update_display_name: boolean,
      allow_update_username: boolean, allow_update_avatar: boolean, allow_update_bio: boolean,
      allow_update_website: boolean, allow_update_location: boolean },
    site_write: &siteinfo.site_write { restrict_answer: boolean, required_tag: boolean, article_authors: string,
      authorized_attachment_extensions: [string],
      recommend_tags: [{ slug_name: string, display_name?: string }],
      reserved_tags: [{ slug_name: string, display_name?: string }] },
    user_center: &siteinfo.user_center { enabled: boolean,
      agent_info: { $or: [{ name: string, display_name: string, icon: string, url: string, login_redirect_url: string,
          sign_up_redirect_url: string, enabled_original_user_system: boolean, qr_code: boolean, app: string,
          user_status_agent_enabled: boolean, user_role_agent_enabled: boolean, rank_agent_enabled: boolean,
          control_center: [{ name: string, label: string, url: string, icon: string }] }, null] } } }
GET /answer/api/v1/siteinfo/legal:
  input: { info_type: =tos|=privacy }
  reply: &siteinfo/legal { terms_of_service_original_text?: string, terms_of_service_parsed_text?: string,
    privacy_policy_original_text?: string, privacy_policy_parsed_text?: string }
GET /answer/api/v1/siteinfo/introduction:
  reply: { html: string }
GET /answer/api/v1/language/options:
  reply: [{ label: string, value: string, progress: integer }]
GET /answer/api/v1/language/config:
  reply: { $or: [{ ui: {},
      shell: {} }, null] }
PUT /answer/api/v1/language:
  input: { language: string }
POST /answer/api/v1/user/register/email:
  input: { name: string, e_mail: string, pass: string, invite_code?: string, captcha_id?: string,
    captcha_code?: string }
  reply: &user/register/email_ { id: string, username: string, display_name: string, rank: integer, status: string,
    question_count: integer, answer_count: integer, follow_count: integer, e_mail: string,
    access_token: string, visit_token: string, role_id: integer, is_admin: boolean, mail_status: integer,
    awaiting_approval: boolean, suspended_until: integer, deletes_at?: integer, language: string,
    color_scheme: string, have_password: boolean, bio: string, bio_html: string, website: string,
    location: string, created_at: integer, last_login_date: integer, avatar: string }
POST /answer/api/v1/user/login/email:
  input: { e_mail: string, pass: string, captcha_id?: string, captcha_code?: string }
  reply: *user/register/email_
POST /answer/api/v1/connector/credentials:
  input: { slug_name: string,
    credentials: { $key?: string } }
  reply: *user/register/email_
GET /answer/api/v1/user/logout: {}
DELETE /answer/api/v1/user/visit: {}
GET /answer/api/v1/user/info:
  reply: { $or: [{ id: string, username: string, display_name: string, rank: integer, status: string,
      question_count: integer, answer_count: integer, follow_count: integer, e_mail: string,
      access_token: string, visit_token: string, role_id: integer, is_admin: boolean, mail_status: integer,
      awaiting_approval: boolean, suspended_until: integer, deletes_at?: integer, language: string,
      color_scheme: string, have_password: boolean, bio: string, bio_html: string, website: string,
      location: string, created_at: integer, last_login_date: integer, avatar_url: string,
      avatar: { type: string, gravatar: string, custom: string } }, null] }
POST /answer/api/v1/user/email/verification/send:
  input: { captcha_id?: string, captcha_code?: string }
POST /answer/api/v1/user/email/verification:
  input: { code: string }
  reply: *user/register/email_
POST /answer/api/v1/user/password/reset:
  input: { e_mail: string, captcha_id?: string, captcha_code?: string }
POST /answer/api/v1/user/password/replacement:
  input: { code: string, pass: string }
POST /answer/api/v1/user/password/replacement/check:
  input: { code: string }
GET /answer/api/v1/permission:
  input: { action?: string, actions?: [string] }
  reply: { $key?: { has_permission: boolean, no_permission_tip: string } }
PUT /answer/api/v1/user/info:
  input: { display_name?: string, username?: string, bio?: string, website?: string, location?: string,
    avatar?: { type?: =|=default|=gravatar|=custom, custom?: string },
    fields?: { $key?: string|number|boolean } }
PUT /answer/api/v1/user/password:
  input: { captcha_id?: string, captcha_code?: string, old_pass?: string, pass: string }
POST /answer/api/v1/user/email/change/code:
  input: { captcha_id?: string, captcha_code?: string, e_mail: string, pass?: string }
PUT /answer/api/v1/user/email:
  input: { code: string }
  reply: *user/register/email_
PUT /answer/api/v1/user/interface:
  input: { language: string, color_scheme: string }
GET /answer/api/v1/user/notification/config:
  reply: { inbox: { key: string, enable: boolean },
    all_new_question: { key: string, enable: boolean },
    all_new_question_for_following_tags: { key: string, enable: boolean } }
PUT /answer/api/v1/user/notification/config:
  input: { inbox?: { enable: boolean },
    all_new_question?: { enable: boolean },
    all_new_question_for_following_tags?: { enable: boolean } }
GET /answer/api/v1/user/notification/digest:
  reply: { frequency: string }
PUT /answer/api/v1/user/notification/digest:
  input: { frequency: =each|=daily|=weekly }
PUT /answer/api/v1/user/notification/unsubscribe:
  input: { code: string }
GET /answer/api/v1/user/tokens:
  reply: [{ id: string, name: string, scope: string, created_at: integer, expires_at: integer,
    last_used_at: integer }]
POST /answer/api/v1/user/tokens:
  input: { name: string, scope: =read|=write|=admin, expires_at?: integer }
  reply: { id: string, token: string }
DELETE /answer/api/v1/user/tokens:
  input: { id: string }
GET /answer/api/v1/user/sessions:
  reply: [{ id: string, is_current: boolean, ip: string, user_agent: string, provider: string,
    created_at: integer, last_used_at: integer }]
DELETE /answer/api/v1/user/session:
  input: { id: string }
DELETE /answer/api/v1/user/sessions: {}
DELETE /answer/admin/api/user/sessions:
  input: { user_id: string }
POST /answer/api/v1/user/login/pending:
  input: { ticket: string }
  reply: { must_add: boolean, has_app: boolean, has_passkey: boolean }
POST /answer/api/v1/user/login/code:
  input: { ticket: string, code: string }
  reply: *user/register/email_
POST /answer/api/v1/user/login/passkey/options:
  input: { ticket?: string }
  reply: { challenge: string }
POST /answer/api/v1/user/login/passkey:
  input: { ticket?: string,
    credential: { id: string,
      response: { clientDataJSON: string, authenticatorData: string, signature: string } } }
  reply: *user/register/email_
GET /answer/api/v1/user/second-factors:
  reply: { is_required: boolean, recovery_codes_left: integer,
    app: { $or: [{ created_at: integer, last_used_at: integer }, null] },
    passkeys: [{ id: string, name: string, host: string, created_at: integer, last_used_at: integer }] }
POST /answer/api/v1/user/second-factors/app/options:
  input: { ticket?: string }
  reply: { secret: string, uri: string }
POST /answer/api/v1/user/second-factors/app:
  input: { ticket?: string, secret: string, code: string }
  reply: &user/second-factors/app { recovery_codes: [string],
    login: { $or: [*user/register/email_, null] } }
DELETE /answer/api/v1/user/second-factors/app: {}
POST /answer/api/v1/user/second-factors/passkey/options:
  input: { ticket?: string }
  reply: { challenge: string }
POST /answer/api/v1/user/second-factors/passkey:
  input: { ticket?: string, name: string,
    credential: { id: string,
      response: { clientDataJSON: string, attestationObject: string, transports?: [string] } } }
  reply: *user/second-factors/app
DELETE /answer/api/v1/user/second-factors/passkey:
  input: { id: string }
POST /answer/api/v1/user/second-factors/recovery-codes:
  reply: [string]
GET /answer/admin/api/setting/security:
  reply: { require_second_factor: string, trusted_providers: [string], passkey_login: string,
    longest_login_hours: integer,
    providers: [{ key: string, label: string }] }
PUT /answer/admin/api/setting/security:
  input: { require_second_factor?: =nobody|=staff|=everyone, trusted_providers?: [string],
    passkey_login?: =with_passwords|=always|=never, longest_login_hours?: integer }
DELETE /answer/admin/api/user/second-factors:
  input: { user_id: string }
GET /answer/api/v1/connector/info:
  reply: [{ name: string, slug_name: string, icon: string, link: string }]
POST /answer/api/v1/connector/binding/email:
  input: { binding_key: string, email: string, must?: boolean }
  reply: { email_exist_and_must_be_confirmed: boolean, access_token: string }
GET /answer/api/v1/connector/user/info:
  reply: [{ name: string, slug_name: string, icon: string, link: string, binding: boolean, external_id: string }]
POST /answer/api/v1/connector/user/binding:
  input: { slug_name: string }
  reply: { redirect_url: string }
DELETE /answer/api/v1/connector/user/unbinding:
  input: { external_id: string, slug_name?: string }
GET /answer/api/v1/user-center/agent:
  reply: *siteinfo.user_center
GET /answer/admin/api/user-center/agent:
  reply: { allow_create_user: boolean, allow_update_user_status: boolean, allow_update_user_password: boolean,
    allow_update_user_role: boolean }
GET /answer/api/v1/user-center/user/settings:
  reply: { profile_setting_agent: { enabled: boolean, redirect_url: string },
    account_setting_agent: { enabled: boolean, redirect_url: string } }
GET /answer/api/v1/user-center/personal/branding:
  input: { username: string }
  reply: { enabled: boolean,
    personal_branding: [{ name: string, label: string, url: string, icon: string }] }
GET /answer/api/v1/wecom/login/url:
  reply: { key: string, redirect_url: string }
GET /answer/api/v1/wecom/login/check:
  input: { key: string }
  reply: { is_login: boolean, token: string, expired: boolean }
GET /answer/admin/api/plugin/callbacks:
  input: { plugin_slug_name: string }
  reply: [{ label: string, url: string }]
GET /answer/api/v1/question/page:
  input: { page?: integer, page_size?: integer, order?: =newest|=active|=hot|=score|=unanswered|=recommend,
    in_days?: integer, tag?: string, username?: string, space?: string, kind?: =question|=article,
    field?: [string] }
  reply: &question/page_ { count: integer,
    list: [{ id: string, title: string, url_title: string, description: string, is_article?: boolean,
      status: integer, pin: integer, show: integer, view_count: integer, unique_view_count: integer,
      vote_count: integer, answer_count: integer, follow_count: integer, collection_count: integer,
      accepted_answer_id: string, last_answer_id: string, created_at: integer, operated_at: integer,
      operation_type: string,
      tags: [&question/page.list.tags { tag_id: string, slug_name: string, display_name: string, main_tag_slug_name: string,
        recommend: boolean, reserved: boolean }],
      space?: { slug: string, name: string, icon: string, is_restricted: boolean },
      fields?: { $key?: string|number|boolean },
      operator: &question/page.list.operator { id: string, username: string, display_name: string, rank: integer, status: string, avatar: string,
        is_bot?: boolean, website: string, location: string, language: string } }] }
GET /answer/api/v1/question/recommend/page:
  input: { page?: integer, page_size?: integer }
  reply: *question/page_
GET /answer/api/v1/question/info:
  input: { id: string }
  reply: &question/info { id: string, title: string, url_title: string, description: string, is_article?: boolean,
    status: integer, pin: integer, show: integer, view_count: integer, unique_view_count: integer,
    vote_count: integer, answer_count: integer, follow_count: integer, collection_count: integer,
    accepted_answer_id: string, last_answer_id: string, content: string, html: string,
    create_time: integer, update_time: integer, version: integer, licence?: string, source_url?: string,
    vote_status: string, warnings?: [string], edit_time: integer, answered: boolean,
    first_answer_id: string, can_accept: boolean, can_move: boolean, can_convert?: boolean,
    space_level: string, collected: boolean, is_followed: boolean, warning?: string,
    tags: [*question/page.list.tags],
    space?: { slug: string, name: string, icon: string, is_restricted: boolean },
    fields?: { $key?: string|number|boolean },
    user_info: *question/page.list.operator,
    update_user_info?: *question/page.list.operator,
    top_comments: &question/info.top_comments { count: integer,
      list: [&question/info.top_comments.list { comment_id: string, object_id: string, original_text: string, parsed_text: string, licence?: string,
        created_at: integer, vote_count: integer, is_pending?: boolean, is_vote: boolean, user_id: string,
        username: string, user_display_name: string, user_avatar: string, user_status: string,
        user_is_bot?: boolean, reply_comment_id: string, reply_user_id: string, reply_username: string,
        reply_user_display_name: string, reply_user_status: string, warning?: string,
        member_actions: [{ action: string, name: string, type: string }],
        commands?: [&question/info.top_comments.list.commands { plugin_slug_name: string, name: string, label: string, confirm?: string, has_dialog: boolean }] }] },
    reaction_summary: [{ emoji: string, count: integer, tooltip: string, is_active: boolean }],
    member_actions: [{ action: string, name: string, type: string }],
    commands?: [*question/info.top_comments.list.commands],
    last_answered_user_info?: *question/page.list.operator,
    article?: { can_choose_editors: boolean,
      contents: [{ anchor: string, text: string, is_nested: boolean }],
      editors: [*question/page.list.operator],
      lapsed_editors: [*question/page.list.operator],
      editor_groups: [{ id: string, name: string, handle: string }] },
    operation?: { level: string, type: string, description: string, msg: string, time: integer,
      duplicate_of?: { id: string, title: string, url_title: string } },
    extends_actions: [{ action: string, name: string, type: string }] }
GET /answer/api/v1/question/similar:
  input: { title?: string, space?: string }
  reply: [&question/similar { id: string, title: string, url_title: string, status: string, accepted_answer: boolean,
    answer_count: integer, view_count: integer, collection_count: integer, follow_count: integer,
    is_article?: boolean,
    space?: { slug: string, name: string, icon: string, is_restricted: boolean } }]
GET /answer/api/v1/question/similar/tag:
  input: { question_id: string }
  reply: *question/page_
GET /answer/api/v1/question/link:
  input: { page?: integer, page_size?: integer, order?: =newest|=active|=hot|=score|=unanswered|=recommend,
    in_days?: integer, question_id: string }
  reply: *question/page_
GET /answer/api/v1/question/sidebar:
  input: { id: string }
  reply: { linked: [&question/sidebar.linked { id: string, title: string, url_title: string, answer_count: integer, is_article?: boolean,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean } }],
    related: [*question/sidebar.linked],
    invited: [*question/page.list.operator],
    invited_groups: [{ id: string, name: string, handle: string }] }
GET /answer/api/v1/question/invite:
  input: { id: string }
  reply: [*question/page.list.operator]
POST /answer/api/v1/post/render:
  input: { content?: string, object_id?: string }
  reply: string
POST /answer/api/v1/question:
  input: { captcha_id?: string, captcha_code?: string, title: string, content: string, space?: string,
    shown_readers?: [string], is_article?: boolean,
    tags: [{ slug_name?: string, display_name?: string, original_text?: string }],
    fields?: { $key?: string|number|boolean } }
  reply: *question/info
POST /answer/api/v1/question/answer:
  input: { captcha_id?: string, captcha_code?: string, title: string, content: string, space?: string,
    shown_readers?: [string], answer_content: string,
    tags: [{ slug_name?: string, display_name?: string, original_text?: string }],
    fields?: { $key?: string|number|boolean },
    answer_fields?: { $key?: string|number|boolean } }
  reply: &question/answer_ { warning?: string,
    info: &question/answer.info { content: string, html: string, create_time: integer, update_time: integer, version: integer,
      licence?: string, source_url?: string, vote_status: string, warnings?: [string],
      author_roles?: [string], id: string, question_id: string, status: integer, accepted: integer,
      vote_count: integer, collected: boolean,
      user_info: *question/page.list.operator,
      update_user_info?: *question/page.list.operator,
      top_comments: *question/info.top_comments,
      reaction_summary: [{ emoji: string, count: integer, tooltip: string, is_active: boolean }],
      member_actions: [{ action: string, name: string, type: string }],
      commands?: [*question/info.top_comments.list.commands],
      fields?: { $key?: string|number|boolean } },
    question: *question/info }
PUT /answer/api/v1/question:
  input: { captcha_id?: string, captcha_code?: string, title: string, content: string, edit_summary?: string,
    base_version?: integer, shown_readers?: [string], id: string,
    tags: [{ slug_name?: string, display_name?: string, original_text?: string }],
    fields?: { $key?: string|number|boolean } }
  reply: { wait_for_review: boolean, warning?: string, url_title: string }
DELETE /answer/api/v1/question:
  input: { captcha_id?: string, captcha_code?: string, id: string }
POST /answer/api/v1/question/recover:
  input: { question_id: string }
PUT /answer/api/v1/question/status:
  input: { id: string, close_type: integer, close_msg?: string }
PUT /answer/api/v1/question/reopen:
  input: { question_id: string }
PUT /answer/api/v1/question/operation:
  input: { id: string, operation: =pin|=unpin|=hide|=show }
PUT /answer/api/v1/question/invite:
  input: { captcha_id?: string, captcha_code?: string, id: string, invite_user?: [string],
    remove_user_ids?: [string] }
PUT /answer/api/v1/question/invitees:
  input: { captcha_id?: string, captcha_code?: string, id: string, invite_user?: [string],
    remove_user_ids?: [string], invite_groups?: [string] }
  reply: { warning?: string }
POST /answer/api/v1/collection/switch:
  input: { object_id: string, bookmark?: boolean }
  reply: { object_collection_count: integer }
PUT /answer/api/v1/question/editors:
  input: { id: string, add_users?: [string], add_groups?: [string], remove_user_ids?: [string],
    remove_group_ids?: [string] }
  reply: { warning?: string }
PUT /answer/api/v1/question/kind:
  input: { id: string, is_article: boolean }
GET /answer/api/v1/answer/page:
  input: { page?: integer, page_size?: integer, question_id: string, order?: =default|=updated|=created|=vote,
    without_deleted?: boolean }
  reply: { count: integer,
    list: [*question/answer.info] }
GET /answer/api/v1/answer/info:
  input: { id: string }
  reply: *question/answer_
POST /answer/api/v1/answer:
  input: { question_id: string, content: string, shown_readers?: [string], captcha_id?: string,
    captcha_code?: string,
    fields?: { $key?: string|number|boolean } }
  reply: *question/answer_
PUT /answer/api/v1/answer:
  input: { captcha_id?: string, captcha_code?: string, edit_summary?: string, base_version?: integer,
    shown_readers?: [string], id: string, content: string,
    fields?: { $key?: string|number|boolean } }
  reply: { wait_for_review: boolean, warning?: string }
DELETE /answer/api/v1/answer:
  input: { captcha_id?: string, captcha_code?: string, id: string }
POST /answer/api/v1/answer/recover:
  input: { answer_id: string }
POST /answer/api/v1/answer/acceptance:
  input: { question_id: string, answer_id?: string }
GET /answer/api/v1/comment/page:
  input: { page?: integer, page_size?: integer, object_id: string, query_cond?: =vote|=created_at,
    comment_id?: string }
  reply: *question/info.top_comments
GET /answer/api/v1/comment:
  input: { id: string }
  reply: *question/info.top_comments.list
POST /answer/api/v1/comment:
  input: { captcha_id?: string, captcha_code?: string, object_id: string, original_text: string,
    reply_comment_id?: string, shown_readers?: [string] }
  reply: *question/info.top_comments.list
PUT /answer/api/v1/comment:
  input: { captcha_id?: string, captcha_code?: string, comment_id: string, original_text: string,
    base_text?: string }
  reply: *question/info.top_comments.list
DELETE /answer/api/v1/comment:
  input: { captcha_id?: string, captcha_code?: string, comment_id: string }
GET /answer/api/v1/meta/reaction:
  input: { object_id: string }
  reply: { reaction_summary: [{ emoji: string, count: integer, tooltip: string, is_active: boolean }] }
PUT /answer/api/v1/meta/reaction:
  input: { object_id: string, emoji: =heart|=smile|=frown, reaction: =activate|=deactivate }
  reply: { reaction_summary: [{ emoji: string, count: integer, tooltip: string, is_active: boolean }] }
GET /answer/api/v1/revisions:
  input: { object_id: string, page_size?: integer, before?: string }
  reply: [&revisions { id: string, use_id: string, object_id: string, title: string, url_title: string, status: integer,
    create_at: integer, reason: string, held_for?: string,
    content: { $or: [{ title: string, content: string, html: string,
        tags: [*question/page.list.tags] }, { question_id: string, content: string, html: string }, { tag_id: string, slug_name: string, display_name: string, original_text: string, parsed_text: string }] },
    user_info: *question/page.list.operator }]
GET /answer/api/v1/revisions/edit/check:
  input: { id: string }
POST /answer/api/v1/revisions/rollback:
  input: { revision_id: string, base_version?: integer }
GET /answer/api/v1/revisions/unreviewed:
  input: { page?: integer }
  reply: { count: integer,
    list: [{ type: string,
      info: { object_id: string, object_type: string, question_id: string, answer_id: string, title: string,
        url_title: string, content: string, html: string, answer_count: integer,
        tags: [*question/page.list.tags],
        space?: { slug: string, name: string, icon: string, is_restricted: boolean } },
      unreviewed_info: *revisions,
      before: &revisions/unreviewed.list.before { title: string, original_text: string, slug_name: string, main_tag_slug_name: string,
        tags: [*question/page.list.tags],
        fields?: { $key?: string|number|boolean } },
      after: *revisions/unreviewed.list.before }] }
PUT /answer/api/v1/revisions/audit:
  input: { id: string, operation: =approve|=reject }
  reply: {}
GET /answer/api/v1/activity/timeline:
  input: { object_id: string, show_vote?: boolean }
  reply: { object_info: { object_type: string, title: string, url_title: string, question_id: string, answer_id: string,
      username: string, display_name: string, main_tag_slug_name: string, version: integer,
      can_rollback: boolean, can_redact?: boolean, can_purge?: boolean, is_purged?: boolean,
      is_article?: boolean,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean } },
    timeline: [{ activity_id: string, revision_id: string, activity_type: string, is_move?: boolean, object_id: string,
      object_type: string, comment: string, created_at: integer, cancelled: boolean, cancelled_at: integer,
      user_info: *question/page.list.operator }],
    deleted_comments?: [{ comment_id: string, created_at: integer,
      user_info: *question/page.list.operator }] }
GET /answer/api/v1/activity/timeline/detail:
  input: { new_revision_id: string, old_revision_id: string }
  reply: { new_revision: &activity/timeline/detail.new_revision { $or: [*revisions/unreviewed.list.before, null] },
    old_revision: *activity/timeline/detail.new_revision }
POST /answer/api/v1/vote/up:
  input: { object_id: string, is_cancel?: boolean, captcha_id?: string, captcha_code?: string }
  reply: { up_votes: integer, down_votes: integer, votes: integer, vote_status: string }
POST /answer/api/v1/vote/down:
  input: { object_id: string, is_cancel?: boolean, captcha_id?: string, captcha_code?: string }
  reply: { up_votes: integer, down_votes: integer, votes: integer, vote_status: string }
POST /answer/api/v1/follow:
  input: { object_id: string, is_cancel?: boolean }
  reply: { follows: integer, is_followed: boolean }
GET /answer/api/v1/tags/page:
  input: { page?: integer, page_size?: integer, slug_name?: string, display_name?: string,
    query_cond?: =popular|=name|=newest, space?: string }
  reply: { count: integer,
    list: [{ tag_id: string, slug_name: string, display_name: string, main_tag_slug_name: string,
      recommend: boolean, reserved: boolean, excerpt: string, description: string, original_text: string,
      parsed_text: string, question_count: integer, follow_count: integer, is_follower: boolean,
      created_at: integer, updated_at: integer }] }
GET /answer/api/v1/tag:
  input: { id?: string, name?: string }
  reply: { tag_id: string, slug_name: string, display_name: string, main_tag_slug_name: string,
    recommend: boolean, reserved: boolean, excerpt: string, description: string, original_text: string,
    parsed_text: string, question_count: integer, follow_count: integer, is_follower: boolean,
    created_at: integer, updated_at: integer, status: string, version: integer,
    member_actions: [{ action: string, name: string, type: string }],
    commands?: [*question/info.top_comments.list.commands],
    fields?: { $key?: string|number|boolean } }
GET /answer/api/v1/tags:
  input: { tags?: string }
  reply: [*question/page.list.tags]
POST /answer/api/v1/tag:
  input: { slug_name: string, display_name: string, original_text: string,
    fields?: { $key?: string|number|boolean } }
  reply: { slug_name: string }
PUT /answer/api/v1/tag:
  input: { slug_name?: string, display_name?: string, original_text?: string, edit_summary?: string,
    base_version?: integer, tag_id: string,
    fields?: { $key?: string|number|boolean } }
  reply: { wait_for_review: boolean, warning?: string }
DELETE /answer/api/v1/tag:
  input: { tag_id: string }
POST /answer/api/v1/tag/recover:
  input: { tag_id: string }
GET /answer/api/v1/tag/synonyms:
  input: { tag_id: string }
  reply: { synonyms: [*question/page.list.tags],
    member_actions: [{ action: string, name: string, type: string }] }
PUT /answer/api/v1/tag/synonym:
  input: { tag_id: string,
    synonym_tag_list: [{ slug_name?: string, display_name?: string, original_text?: string }] }
POST /answer/api/v1/tag/merge:
  input: { source_tag_id: string, target_tag_id: string }
PUT /answer/api/v1/follow/tags:
  input: { slug_name_list?: [string] }
GET /answer/api/v1/question/tags:
  input: { tag?: string }
  reply: [*question/page.list.tags]
GET /answer/api/v1/tags/following:
  reply: [*question/page.list.tags]
GET /answer/api/v1/spaces:
  reply: [&spaces { slug: string, name: string, icon: string, is_restricted: boolean, id: string, description: string,
    is_default: boolean, is_deleted: boolean, question_count: integer, level: string, choice: string,
    readers: [{ id: string, name: string, handle: string, joining: string }] }]
GET /answer/api/v1/space/menu:
  reply: { count: integer,
    list: [{ slug: string, name: string, icon: string, is_restricted: boolean }] }
GET /answer/api/v1/space:
  input: { slug: string }
  reply: *spaces
PUT /answer/api/v1/space/choice:
  input: { slug: string, choice: =follow|=mute|=none }
PUT /answer/api/v1/question/space:
  input: { id: string, space: string, confirm_widening?: boolean }
GET /answer/api/v1/fields:
  reply: [&fields { name: string, on: string, type: string, label: string, description: string, min?: number,
    max?: number, required: boolean, listed: boolean, display?: string, tone?: string,
    choices: [{ value: string, label: string }] }]
GET /answer/api/v1/fields/form:
  input: { object_type: =question|=answer|=member|=tag, object_id?: string, question_id?: string, space?: string,
    tags?: string }
  reply: [*fields]
GET /answer/api/v1/roles:
  input: { name: string, tags?: string, space?: string }
  reply: [{ is_mine: boolean,
    scope: { type: string, id: integer, slug: string, name: string },
    members: [*question/page.list.operator],
    groups: [{ id: string, name: string, handle: string }] }]
GET /answer/api/v1/search/suggestions:
  input: { q: string }
  reply: { questions: [*question/similar],
    tags: [*question/page.list.tags] }
GET /answer/api/v1/search:
  input: { q: string, order?: =relevance|=newest|=active|=score, captcha_id?: string, captcha_code?: string,
    page?: integer, size?: integer }
  reply: { count: integer, terms: [string], matched: string, wants_progress?: boolean,
    list: [{ object_type: string,
      object: { id: string, question_id: string, title: string, url_title: string, excerpt: string,
        created_at: integer, vote_count: integer, answer_count: integer, accepted: boolean, status: string,
        is_article?: boolean, warnings?: [string],
        title_marks: [[integer]],
        excerpt_marks: [[integer]],
        user_info: *question/page.list.operator,
        tags: [*question/page.list.tags],
        space?: { slug: string, name: string, icon: string, is_restricted: boolean } } }],
    corrections: [{ typed: string, word: string }] }
POST /answer/api/v1/search/progress:
  input: { search_id: string, step: =shown|=followed, q: string, count: integer }
GET /answer/api/v1/user/info/search:
  input: { username: string, question_id?: string, space?: string }
  reply: [*question/page.list.operator]
GET /answer/api/v1/user/ranking:
  reply: { users_with_the_most_reputation: [&user/ranking.users_with_the_most_reputation { username: string, display_name: string, avatar: string, rank: integer, vote_count: integer }],
    users_with_the_most_vote: [*user/ranking.users_with_the_most_reputation],
    staffs: [*user/ranking.users_with_the_most_reputation] }
GET /answer/api/v1/user/page:
  input: { page?: integer, page_size?: integer, query?: string, field?: [string] }
  reply: { count: integer,
    list: [*question/page.list.operator] }
GET /answer/api/v1/user/staff:
  input: { username?: string, page_size?: integer }
  reply: [*question/page.list.operator]
GET /answer/api/v1/user/privileges:
  reply: [{ action: string, label: string, rank: integer, held: boolean }]
GET /answer/api/v1/personal/user/info:
  input: { username: string }
  reply: &personal/user/info { id: string, username: string, display_name: string, rank: integer, status: string, avatar: string,
    is_bot?: boolean, website: string, location: string, language: string, status_msg?: string,
    bio: string, bio_html: string, created_at: integer, last_login_date: integer, question_count: integer,
    answer_count: integer, follow_count: integer,
    commands?: [*question/info.top_comments.list.commands],
    fields?: { $key?: string|number|boolean } }
GET /answer/api/v1/personal/qa/top:
  input: { username: string }
  reply: { question: [&personal/qa/top.question { title: string, url_title: string, is_hidden: boolean, vote_count: integer, view_count: integer,
      answer_count: integer, collection_count: integer, accepted_answer_id: string, is_article?: boolean,
      question_id: string, created_at: integer, status: string, unlisted: boolean,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean },
      tags: [*question/page.list.tags] }],
    answer: [&personal/qa/top.answer { answer_id: string, question_id: string, accepted: integer, vote_count: integer, create_time: integer,
      update_time: integer, status: string,
      question_info: { title: string, url_title: string, is_hidden: boolean,
        space?: { slug: string, name: string, icon: string, is_restricted: boolean },
        tags: [*question/page.list.tags] } }] }
GET /answer/api/v1/personal/question/page:
  input: &personal/question/page { page?: integer, page_size?: integer, username: string,
    order?: =newest|=active|=hot|=score|=unanswered }
  reply: { count: integer,
    list: [*personal/qa/top.question] }
GET /answer/api/v1/personal/answer/page:
  input: *personal/question/page
  reply: { count: integer,
    list: [*personal/qa/top.answer] }
GET /answer/api/v1/personal/collection/page:
  input: { page?: integer, page_size?: integer }
  reply: { count: integer,
    list: [{ title: string, url_title: string, is_hidden: boolean, vote_count: integer, view_count: integer,
      answer_count: integer, collection_count: integer, accepted_answer_id: string, is_article?: boolean,
      id: string, status: integer, create_time: integer,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean },
      tags: [*question/page.list.tags],
      user_info: *question/page.list.operator }] }
GET /answer/api/v1/personal/comment/page:
  input: { page?: integer, page_size?: integer, username?: string }
  reply: { count: integer,
    list: [{ title: string, url_title: string, is_hidden: boolean, object_id: string, object_type: string,
      question_id: string, answer_id: string, content: string, created_at: integer, comment_id: string,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean } }] }
GET /answer/api/v1/personal/rank/page:
  input: { page?: integer, page_size?: integer, username?: string }
  reply: { count: integer, other_reputation?: integer,
    list: [{ title: string, url_title: string, is_hidden: boolean, object_id: string, object_type: string,
      question_id: string, answer_id: string, content: string, created_at: integer, reputation: integer,
      rank_type: string,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean } }] }
GET /answer/api/v1/personal/vote/page:
  input: { page?: integer, page_size?: integer }
  reply: { count: integer,
    list: [{ title: string, url_title: string, is_hidden: boolean, object_id: string, object_type: string,
      question_id: string, answer_id: string, content: string, created_at: integer, vote_type: string,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean } }] }
GET /answer/api/v1/reasons:
  input: { object_type: =question|=answer|=comment|=user, action: =flag|=close|=review|=status }
  reply: [&reasons { reason_type: integer, reason_key: string, name: string, description: string, content_type: string,
    have_content: boolean, placeholder: string }]
POST /answer/api/v1/report:
  input: { object_id: string, report_type: integer, content?: string, captcha_id?: string, captcha_code?: string }
POST /answer/api/v1/report/user:
  input: { user_id: string, report_type: integer, content?: string, captcha_id?: string, captcha_code?: string }
GET /answer/api/v1/reviewing/type:
  input: { with_users?: boolean }
  reply: [{ name: string, label: string, todo_amount: integer }]
GET /answer/api/v1/report/unreviewed/post:
  input: { page?: integer }
  reply: { count: integer,
    list: [{ object_id: string, object_type: string, question_id: string, answer_id: string, comment_id: string,
      title: string, url_title: string, original_text: string, parsed_text: string, version: integer,
      is_article?: boolean, object_status: integer, object_show_status: integer, author_is_staff: boolean,
      created_at: integer, submit_at: integer, answer_count: integer, answer_accepted: boolean,
      flag_id: string, reason_content: string,
      tags: [*question/page.list.tags],
      space?: { slug: string, name: string, icon: string, is_restricted: boolean },
      author_user_info: *question/page.list.operator,
      submitter_user: *question/page.list.operator,
      reason: *reasons,
      other_flags: &report/unreviewed/post.list.other_flags { count: integer,
        list: [{ reason_content: string, submit_at: integer,
          submitter_user: *question/page.list.operator }] } }] }
PUT /answer/api/v1/report/review:
  input: { flag_id: string, operation_type: =edit_post|=close_post|=delete_post|=unlist_post|=ignore_report,
    close_type?: integer, close_msg?: string, title?: string, content?: string, base_version?: integer,
    tags?: [{ slug_name?: string, display_name?: string, original_text?: string }] }
GET /answer/api/v1/review/pending/post/page:
  input: { page?: integer, object_id?: string }
  reply: { count: integer,
    list: [{ object_id: string, object_type: string, question_id: string, answer_id: string, comment_id: string,
      title: string, url_title: string, original_text: string, parsed_text: string, version: integer,
      is_article?: boolean, object_status: integer, object_show_status: integer, author_is_staff: boolean,
      created_at: integer, submit_at: integer, answer_count: integer, answer_accepted: boolean,
      review_id: integer, submitter_display_name: string, reason: string,
      tags: [*question/page.list.tags],
      space?: { slug: string, name: string, icon: string, is_restricted: boolean },
      author_user_info: *question/page.list.operator }] }
PUT /answer/api/v1/review/pending/post:
  input: { review_id: integer, status: =approve|=reject, base_version?: integer }
GET /answer/api/v1/report/unreviewed/user:
  input: { page?: integer }
  reply: { count: integer,
    list: [{ is_staff: boolean, submit_at: integer, flag_id: string, reason_content: string,
      user_info: *personal/user/info,
      submitter_user: *question/page.list.operator,
      reason: *reasons,
      other_flags: *report/unreviewed/post.list.other_flags }] }
PUT /answer/api/v1/report/review/user:
  input: { flag_id: string, operation_type: =suspend_user|=ignore_report }
GET /answer/api/v1/review/pending/user/page:
  input: { page?: integer }
  reply: { count: integer,
    list: [{ is_staff: boolean, submit_at: integer, review_id: integer, e_mail: string, mail_verified: boolean,
      held_for?: string,
      user_info: *personal/user/info }] }
PUT /answer/api/v1/review/pending/user:
  input: { review_id: integer, status: =approve|=reject }
DELETE /answer/api/v1/user/spammer:
  input: { user_id: string }
GET /answer/api/v1/badges:
  reply: [{ group_name: string,
    badges: [{ id: string, name: string, description: string, icon: string, level: integer, award_count: integer,
      earned_count: integer }] }]
GET /answer/api/v1/badge:
  input: { id: string }
  reply: { id: string, name: string, description: string, icon: string, level: integer, award_count: integer,
    earned_count: integer, is_single: boolean }
GET /answer/api/v1/badge/awards/page:
  input: { page?: integer, page_size?: integer, badge_id: string, username?: string }
  reply: { count: integer,
    list: [{ object_id: string, object_type: string, question_id: string, answer_id: string, comment_id: string,
      url_title: string, slug: string, created_at: integer,
      author_user_info: *question/page.list.operator }] }
GET /answer/api/v1/badge/user/awards:
  input: { username: string }
  reply: &badge/user/awards { count: integer,
    list: [{ id: string, name: string, description: string, icon: string, level: integer, earned_count: integer }] }
GET /answer/api/v1/badge/user/awards/recent:
  input: { username: string }
  reply: *badge/user/awards
GET /answer/api/v1/group/page:
  input: { page?: integer, page_size?: integer, query?: string, mine?: boolean }
  reply: { count: integer,
    list: [&group/page.list { id: string, name: string, handle: string, description: string, joining: string, member_count: integer,
      request_count: integer, through: [string], has_requested: boolean, can_see_members: boolean,
      can_manage: boolean }] }
GET /answer/api/v1/group:
  input: { handle: string }
  reply: *group/page.list
GET /answer/api/v1/group/members:
  input: { page?: integer, page_size?: integer, group_id: string, query?: string, requests?: boolean }
  reply: { count: integer,
    list: [{ id: string, username: string, display_name: string, rank: integer, status: string, avatar: string,
      is_bot?: boolean, website: string, location: string, language: string, is_owner: boolean,
      through: [string] }] }
PUT /answer/api/v1/group/membership:
  input: { group_id: string, join: boolean }
  reply: *group/page.list
PUT /answer/api/v1/group/members:
  input: { group_id: string, add?: [string], remove?: [string], approve?: [string], decline?: [string],
    pasted?: string }
  reply: { added: integer, unknown: [string] }
POST /answer/api/v1/join-invite/open:
  input: { code: string }
  reply: { e_mail: string|null, inviter: string, groups: [string] }
POST /answer/api/v1/join-invite/accept:
  input: { code: string }
GET /answer/api/v1/notification/page:
  input: { page?: integer, page_size?: integer, type?: string, inbox_type?: =all|=posts|=invites|=votes }
  reply: { count: integer,
    list: [{ id: string, is_read: boolean, update_time: integer, rank: integer, kind: string,
      notification_action: string,
      user_info?: *question/page.list.operator,
      notice?: { from: string, message: string, path: string },
      object_info: { title: string, url_title: string, is_hidden: boolean, object_id: string, object_type: string,
        is_group?: boolean,
        space?: { slug: string, name: string, icon: string, is_restricted: boolean },
        object_map: { question: string, answer: string, comment: string, badge_id: string } } }] }
GET /answer/api/v1/notification/status:
  reply: &notification/status { inbox: integer, achievement: integer, revision: integer, can_revision: boolean,
    badge_award: { $or: [{ notification_id: string, badge_id: string, name: string, icon: string, level: integer }, null] } }
PUT /answer/api/v1/notification/status:
  input: { type: =inbox|=achievement }
  reply: *notification/status
PUT /answer/api/v1/notification/read/state:
  input: { id: string }
  reply: {}
PUT /answer/api/v1/notification/read/state/all:
  input: { type: =inbox|=achievement }
  reply: {}
POST /answer/api/v1/user/archive:
  reply: { url: string }
POST /answer/api/v1/user/deletion:
  reply: { deletes_at: integer }
DELETE /answer/api/v1/user/deletion: {}
POST /answer/admin/api/user/archive:
  input: { user_id: string }
  reply: { url: string }
POST /answer/admin/api/user/erase:
  input: { user_id: string }
POST /answer/api/v1/redaction/preview:
  input: { object_id: string, text: string }
  reply: { posts: integer, comments: integer, revisions: integer, other: integer }
POST /answer/api/v1/redaction:
  input: { object_id: string, text: string }
  reply: { posts: integer, comments: integer, revisions: integer, other: integer, uploads_deleted: integer,
    uploads_kept: integer }
POST /answer/api/v1/redaction/revision:
  input: { revision_id: string }
  reply: { uploads_deleted: integer, uploads_kept: integer }
POST /answer/api/v1/redaction/purge:
  input: { object_id: string }
  reply: { uploads_deleted: integer, uploads_kept: integer }
POST /answer/api/v1/file:
  input: { source: =post|=avatar|=branding|=post_attachment, file?: file }
  reply: string
GET /answer/api/v1/plugin/status:
  reply: [{ slug_name: string, enabled: boolean }]
GET /answer/api/v1/plugin/remotes:
  reply: [{ slug_name: string, name: string, bundled: boolean, takes_passwords: boolean, login_tab?: string,
    folder: string, stylesheet?: string, slots: [string], post_selector?: string, views: [string],
    has_browser_half: boolean, has_fields: boolean, languages: [string], translations_hash?: string,
    origins: [string],
    pages: [{ path: string, title: string, menu?: boolean, icon?: string, access?: string, setting?: string }],
    settings: { $key?: any } }]
POST /answer/api/v1/plugin/report:
  input: { plugin_slug_name: string, failure: =load|=timeout|=render, detail?: string }
GET /answer/api/v1/plugin/view:
  input: { plugin_slug_name: string, name: string, object_id?: string, address?: string }
  reply: { status: string, html: string, title?: string, description?: string }
POST /answer/api/v1/plugin/command:
  input: { plugin_slug_name: string, name: string, object_type: =question|=answer|=comment|=member|=tag,
    object_id: string, version?: integer,
    input?: { $key?: any } }
  reply: { message?: string, url?: string }
GET /answer/api/v1/user/plugin/configs:
  reply: [{ name: string, slug_name: string }]
GET /answer/api/v1/user/plugin/config:
  input: { plugin_slug_name: string, lists_as_arrays?: boolean }
  reply: { name: string, slug_name: string,
    config_fields: [&user/plugin/config.config_fields { name: string, type: string, title: string, description: string, required: boolean, value: any,
      options?: [{ label: string, value: string }],
      ui_options: &user/plugin/config.config_fields.ui_options { input_type?: string, placeholder?: string, picks?: string, min?: number, max?: number, step?: number,
        text?: string,
        action?: { url: string, method: string,
          on_complete: { toast_return_message: boolean, refresh_form_config: boolean } } },
      item_fields?: [{ name: string, type: string, title: string, description: string, required: boolean, value: any,
        options?: [{ label: string, value: string }],
        ui_options: *user/plugin/config.config_fields.ui_options }] }] }
PUT /answer/api/v1/user/plugin/config:
  input: { plugin_slug_name: string,
    config_fields?: { $key?: any } }
GET /answer/api/v1/editor/tools:
  reply: [{ name: string, label: string, symbol?: string, shortcut?: string, before?: string, after?: string,
    slug_name: string }]
GET /answer/api/v1/search/desc:
  reply: { name: string, icon: string, link: string }
GET /answer/api/v1/user/action/record:
  input: { action: =email|=password|=edit_userinfo|=question|=answer|=comment|=edit|=invitation_answer|=search|=report|=delete|=vote }
  reply: { verify: boolean, captcha_id: string, captcha_img: string }
GET /answer/api/v1/captcha/config:
  reply: { slug_name: string,
    config: { $or: [{ $key?: any }, null] } }
GET /answer/api/v1/render/config:
  reply: { $or: [{ select_theme: string }, null] }
GET /answer/api/v1/embed/config:
  reply: [{ platform: string, enable: boolean }]
GET /answer/admin/api/plugins:
  input: { status?: string, have_config?: boolean, with_settings?: boolean }
  reply: [&plugins { slug_name: string, name: string, description: string, version: string, link: string, types: [string],
    category: string, source: string, enabled: boolean, status: string, runs_here: boolean,
    last_error: string, have_config: boolean, lacks_settings: boolean, permissions: [string],
    origins: [string], capabilities: [string], setting_titles?: [string], only_imports?: boolean,
    newer_version?: string,
    guard_policy?: { deadline_ms: integer, on_failure: string },
    previous?: { version: string, loses_data: boolean } }]
GET /answer/admin/api/plugin/activity:
  input: { plugin_slug_name: string }
  reply: { calls: integer, failures: integer, median_ms: number, p95_ms: number, asleep: boolean,
    waiting_erasures: integer,
    log: [{ at: integer, level: string, message: string }] }
GET /answer/admin/api/plugin/quotas:
  input: { plugin_slug_name: string }
  reply: { quotas: { documents: integer, jobs: integer, megabytes: integer },
    used: { documents: integer, jobs: integer, megabytes: number } }
PUT /answer/admin/api/plugin/quotas:
  input: { plugin_slug_name: string, documents: integer, jobs: integer, megabytes: integer }
PUT /answer/admin/api/plugin/guards:
  input: { plugin_slug_name: string, deadline_ms: integer, on_failure: =allow|=refuse }
PUT /answer/admin/api/plugin/status:
  input: { plugin_slug_name: string, enabled?: boolean }
PUT /answer/admin/api/plugin/order:
  input: { slug_names: [string] }
GET /answer/admin/api/plugin/config:
  input: { plugin_slug_name: string, lists_as_arrays?: boolean }
  reply: { name: string, slug_name: string, description: string, version: string,
    config_fields: [*user/plugin/config.config_fields] }
PUT /answer/admin/api/plugin/config:
  input: { plugin_slug_name: string,
    config_fields?: { $key?: any } }
POST /answer/admin/api/plugin/install:
  input: { url?: string, slug_name?: string, sha256?: string, accept?: string, file?: file }
  reply: *plugins
POST /answer/admin/api/plugin/rollback:
  input: { plugin_slug_name: string, accept?: string }
DELETE /answer/admin/api/plugin:
  input: { plugin_slug_name: string, purge?: boolean }
GET /answer/admin/api/plugin/catalogue:
  reply: { url: string, can_install: boolean, error: string,
    plugins: [{ slug_name: string, name: string, description: string, version: string, sdk: string, url: string,
      sha256?: string, runs_here: boolean }] }
PUT /answer/admin/api/plugin/catalogue:
  input: { url: string }
GET /answer/admin/api/siteinfo/general:
  reply: &siteinfo/general { name: string, short_description: string, description: string, site_url: string, contact_email: string,
    check_update: boolean, introduction: string, show_first_steps: boolean }
PUT /answer/admin/api/siteinfo/general:
  input: { name?: string, short_description?: string, description?: string, site_url?: string,
    contact_email?: string, check_update?: boolean, introduction?: string, show_first_steps?: boolean }
  reply: *siteinfo/general
GET /answer/admin/api/siteinfo/login:
  reply: *siteinfo.login
PUT /answer/admin/api/siteinfo/login:
  input: { allow_new_registrations?: boolean, allow_email_registrations?: boolean,
    allow_password_login?: boolean, require_email_verification?: boolean, approve_new_members?: boolean,
    login_required?: boolean, allow_email_domains?: [string], allow_any_script_names?: boolean,
    max_password_length?: integer }
GET /answer/admin/api/siteinfo/users:
  reply: *siteinfo.site_users
PUT /answer/admin/api/siteinfo/users:
  input: { default_avatar?: =system|=gravatar, gravatar_base_url?: string, allow_update_display_name?: boolean,
    allow_update_username?: boolean, allow_update_avatar?: boolean, allow_update_bio?: boolean,
    allow_update_website?: boolean, allow_update_location?: boolean }
GET /answer/admin/api/siteinfo/interface:
  reply: { language: string, detect_language: boolean, time_zone: string, default_avatar: string }
PUT /answer/admin/api/siteinfo/interface:
  input: { language?: string, detect_language?: boolean, time_zone?: string, default_avatar?: =system|=gravatar }
GET /answer/admin/api/language/options:
  reply: [{ label: string, value: string, progress: integer }]
GET /answer/admin/api/siteinfo/branding:
  reply: { logo: string, mobile_logo: string, square_icon: string, favicon: string }
PUT /answer/admin/api/siteinfo/branding:
  input: { logo?: string, mobile_logo?: string, square_icon?: string, favicon?: string }
GET /answer/admin/api/siteinfo/theme:
  reply: *siteinfo.theme
PUT /answer/admin/api/siteinfo/theme:
  input: { theme?: string, color_scheme?: =|=system|=light|=dark,
    theme_config?: { $key?: { navbar_style?: =colored|=light, primary_color?: string } } }
GET /answer/admin/api/theme/options:
  reply: [{ label: string, value: string }]
GET /answer/admin/api/siteinfo/custom-css-html:
  reply: *siteinfo.custom_css_html
PUT /answer/admin/api/siteinfo/custom-css-html:
  input: { custom_css?: string, custom_head?: string, custom_header?: string, custom_footer?: string,
    custom_sidebar?: string }
GET /answer/admin/api/siteinfo/legal:
  reply: *siteinfo/legal
PUT /answer/admin/api/siteinfo/legal:
  input: *siteinfo/legal
GET /answer/admin/api/setting/maintenance:
  reply: { enabled: boolean }
PUT /answer/admin/api/setting/maintenance:
  input: { enabled: boolean }
GET /answer/admin/api/setting/limits:
  reply: { failed_logins_per_account: integer, failed_logins_per_ip: integer, mails_per_recipient: integer,
    sign_ups_per_ip: integer, posts: integer, uploads: integer, searches: integer, edits: integer,
    votes: integer, flags: integer, previews: integer, resets_per_ip: integer, captchas: integer }
PUT /answer/admin/api/setting/limits:
  input: { failed_logins_per_account?: integer, failed_logins_per_ip?: integer, mails_per_recipient?: integer,
    sign_ups_per_ip?: integer, posts?: integer, uploads?: integer, searches?: integer, edits?: integer,
    votes?: integer, flags?: integer, previews?: integer, resets_per_ip?: integer, captchas?: integer }
GET /answer/admin/api/siteinfo/write:
  reply: *siteinfo.site_write
PUT /answer/admin/api/siteinfo/write:
  input: { restrict_answer?: boolean, required_tag?: boolean, article_authors?: =askers|=moderators|=nobody,
    authorized_attachment_extensions?: [string],
    recommend_tags?: [{ slug_name: string, display_name?: string }],
    reserved_tags?: [{ slug_name: string, display_name?: string }] }
GET /answer/admin/api/siteinfo/seo:
  reply: { permalink: integer, robots: string }
PUT /answer/admin/api/siteinfo/seo:
  input: { permalink?: 1|2|3|4, robots?: string }
GET /answer/admin/api/setting/smtp:
  reply: { from_email: string, from_name: string, smtp_host: string, smtp_port: integer, encryption: string,
    smtp_authentication: boolean, smtp_username: string, smtp_password: string, auth_method: string,
    oauth_tenant: string, oauth_client_id: string, oauth_client_secret: string,
    oauth_refresh_token: string, oauth_token_url: string }
PUT /answer/admin/api/setting/smtp:
  input: { from_email?: string, from_name?: string, smtp_host?: string, smtp_port?: integer,
    encryption?: =|=SSL|=TLS, smtp_authentication?: boolean, smtp_username?: string,
    smtp_password?: string, auth_method?: =password|=microsoft|=google, oauth_tenant?: string,
    oauth_client_id?: string, oauth_client_secret?: string, oauth_refresh_token?: string,
    oauth_token_url?: string, test_email_recipient?: string }
GET /answer/admin/api/mail/failures:
  input: { page?: integer, page_size?: integer }
  reply: { count: integer,
    list: [{ address: string, subject: string, reply: string, times: integer, last_at: integer }],
    unsent: { count: integer, error: string } }
GET /answer/admin/api/setting/privileges:
  reply: { selected_level: integer,
    options: [{ level: integer, level_desc: string,
      privileges: [{ key: string, value: integer, label: string }] }] }
PUT /answer/admin/api/setting/privileges:
  input: { level: 1|2|3|99,
    custom_privileges?: [{ key: =rank.question.add|=rank.answer.add|=rank.comment.add|=rank.report.add|=rank.comment.vote_up|=rank.link.url_limit|=rank.question.vote_up|=rank.answer.vote_up|=rank.question.vote_down|=rank.answer.vote_down|=rank.answer.invite_someone_to_answer|=rank.tag.add|=rank.tag.edit|=rank.question.edit|=rank.answer.edit|=rank.question.edit_without_review|=rank.answer.edit_without_review|=rank.question.audit|=rank.answer.audit|=rank.tag.audit|=rank.tag.edit_without_review|=rank.tag.synonym,
      value: integer }] }
GET /answer/admin/api/dashboard:
  input: { fresh?: boolean }
  reply: { info: { question_count: integer, answer_count: integer, comment_count: integer, vote_count: integer,
      user_count: integer, answered_count: integer, first_answer_seconds: integer|null,
      occupying_storage_space: string, database_version: string, database_size: string, counted_at: integer,
      report_count: integer, uploading_files: boolean, smtp: string, https: boolean,
      login_required: boolean, time_zone: string, app_start_time: string, go_version: string,
      is_outdated: boolean,
      days: [{ date: string, questions: integer, answers: integer, members: integer }],
      version_info: { version: string, revision: string, remote_version: string },
      stuck_jobs: [{ queue: string, count: integer, error: string }] } }
POST /answer/admin/api/jobs/retry: {}
GET /answer/admin/api/question/page:
  input: { page?: integer, page_size?: integer, status?: =normal|=closed|=deleted|=pending, query?: string }
  reply: { count: integer,
    list: [{ id: string, url_title: string, vote_count: integer, create_time: integer, update_time: integer,
      title: string, answer_count: integer, accepted_answer_id: string, pin: integer, show: integer,
      edit_time: integer, is_article?: boolean,
      user_info: *question/page.list.operator,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean } }] }
PUT /answer/admin/api/question/status:
  input: { question_id: string, status: =available|=closed|=deleted, close_type?: integer, close_msg?: string }
GET /answer/admin/api/answer/page:
  input: { page?: integer, page_size?: integer, status?: =normal|=deleted|=pending, query?: string,
    question_id?: string }
  reply: { count: integer,
    list: [{ id: string, url_title: string, vote_count: integer, create_time: integer, update_time: integer,
      question_id: string, description: string, accepted: integer,
      user_info: *question/page.list.operator,
      space?: { slug: string, name: string, icon: string, is_restricted: boolean },
      question_info: { title: string } }] }
PUT /answer/admin/api/answer/status:
  input: { answer_id: string, status: =available|=deleted }
GET /answer/admin/api/users/page:
  input: { page?: integer, page_size?: integer, status?: =normal|=inactive|=suspended|=deleted, staff?: boolean,
    no_address?: boolean, query?: string }
  reply: { count: integer,
    list: [&users/page.list { user_id: string, username: string, display_name: string, avatar: string, e_mail: string,
      rank: integer, status: string, role_id: integer, role_name: string, has_second_factor: boolean,
      created_at: integer, suspended_at: integer, suspended_until: integer, deleted_at: integer,
      deletes_at?: integer, is_erased?: boolean, merged_into?: string, is_bot?: boolean }] }
GET /answer/admin/api/roles:
  reply: [{ id: integer, name: string, description: string }]
POST /answer/admin/api/user:
  input: { display_name: string, email: string, password: string, user_id?: string }
POST /answer/admin/api/users:
  input: { users: string,
    namesakes?: [{ line: integer, user_id: string }] }
POST /answer/admin/api/users/preview:
  input: { users: string,
    namesakes?: [{ line: integer, user_id: string }] }
  reply: [{ line: integer, display_name: string, username: string, email: string,
    namesakes?: [&users/preview.namesakes { user_id: string, username: string, display_name: string, rank: integer, is_staff: boolean,
      created_at: integer }] }]
POST /answer/admin/api/users/batch:
  input: { users: string,
    namesakes?: [{ line: integer, user_id: string }] }
  reply: { id: integer }
GET /answer/admin/api/users/batch:
  input: { id: integer }
  reply: { status: string, total: integer, prepared: integer, error: string }
POST /answer/admin/api/users/addresses/preview:
  input: { pasted: string }
  reply: [{ line: integer, name: string, email: string, outcome: string,
    members: [*users/preview.namesakes],
    owner?: *users/preview.namesakes }]
POST /answer/admin/api/users/addresses:
  input: { send_links?: boolean,
    addresses: [{ user_id: string, email: string }] }
  reply: { given: integer, mailed: integer }
POST /answer/admin/api/user/merge/preview:
  input: { user_id: string, into_user_id: string }
  reply: { questions: integer, answers: integer, comments: integer, votes: integer, dropped_votes: integer,
    e_mail: string, role_id: integer, is_unproven: boolean,
    merged: *users/page.list,
    kept: *users/page.list }
POST /answer/admin/api/user/merge:
  input: { user_id: string, into_user_id: string }
GET /answer/admin/api/user:
  input: { user_id: string }
  reply: { user_id: string, username: string, display_name: string, avatar: string, e_mail: string,
    rank: integer, status: string, role_id: integer, role_name: string, has_second_factor: boolean,
    created_at: integer, suspended_at: integer, suspended_until: integer, deleted_at: integer,
    deletes_at?: integer, is_erased?: boolean, merged_into?: string, is_bot?: boolean,
    question_count: integer, answer_count: integer, last_login_date: integer }
PUT /answer/admin/api/user/password:
  input: { user_id: string, password: string }
PUT /answer/admin/api/user/profile:
  input: { user_id: string, display_name: string, username?: string, email: string,
    fields?: { $key?: string|number|boolean } }
PUT /answer/admin/api/user/role:
  input: { user_id: string, role_id: 1|2|3 }
PUT /answer/admin/api/user/status:
  input: { user_id: string, status: =normal|=inactive|=suspended|=deleted, remove_all_content?: boolean,
    suspend_until?: integer, suspend_until_day?: string }
GET /answer/admin/api/user/activation:
  input: { user_id: string }
  reply: { activation_url: string }
POST /answer/admin/api/user/activation:
  input: { user_id: string }
GET /answer/admin/api/groups:
  reply: { list: [{ id: string, name: string, handle: string, description: string, joining: string, member_count: integer,
      request_count: integer, is_built_in: boolean, domains: [string], provider: string,
      provider_groups: [string] }],
    providers: [{ key: string, label: string }] }
POST /answer/admin/api/group:
  input: { name: string, handle?: string, description?: string, joining?: =open|=request|=closed,
    domains?: [string], provider?: string, provider_groups?: [string] }
  reply: { id: string }
PUT /answer/admin/api/group:
  input: { id: string, name?: string, handle?: string, description?: string, joining?: =open|=request|=closed,
    domains?: [string], provider?: string, provider_groups?: [string] }
DELETE /answer/admin/api/group:
  input: { id: string }
PUT /answer/admin/api/group/members:
  input: { group_id: string, add?: [string], remove?: [string], approve?: [string], decline?: [string],
    pasted?: string, add_owners?: [string], remove_owners?: [string] }
  reply: { added: integer, unknown: [string] }
GET /answer/admin/api/join-invites:
  input: { page?: integer, page_size?: integer, query?: string }
  reply: { count: integer,
    list: [{ id: string, e_mail: string|null, note: string, inviter: string, uses: integer, max_uses: integer,
      expires_at: integer, state: string,
      groups: [{ id: string, name: string, handle: string }] }] }
POST /answer/admin/api/join-invites:
  input: { pasted: string, groups?: [string], days?: integer }
  reply: { members: [string], other_domains: [string], unreadable: [string],
    invited: [{ e_mail: string, link: string|null }] }
POST /answer/admin/api/join-invite/link:
  input: { note?: string, max_uses: integer, groups?: [string], days?: integer }
  reply: { id: string, link: string }
PUT /answer/admin/api/join-invite:
  input: { id: string, by_mail?: boolean }
  reply: { link: string|null }
DELETE /answer/admin/api/join-invite:
  input: { id: string }
GET /answer/admin/api/spaces:
  reply: [{ slug: string, name: string, icon: string, is_restricted: boolean, id: string, description: string,
    is_default: boolean, is_deleted: boolean, question_count: integer,
    grants: [{ level: string,
      group: { id: string, name: string, handle: string } }] }]
POST /answer/admin/api/space:
  input: { slug: string, name: string, description?: string, icon?: string,
    grants?: [{ group_id: string, level: =read|=answer|=ask|=moderate }] }
  reply: { id: string }
PUT /answer/admin/api/space:
  input: { id: string, slug?: string, name?: string, description?: string, icon?: string,
    grants?: [{ group_id: string, level: =read|=answer|=ask|=moderate }] }
DELETE /answer/admin/api/space:
  input: { id: string }
GET /answer/admin/api/user/access:
  input: { user_id: string }
  reply: { is_admin: boolean, is_activated: boolean,
    groups: [{ id: string, name: string, handle: string, through: [string] }],
    spaces: [{ level: string,
      space: { slug: string, name: string, icon: string, is_restricted: boolean },
      grants: [{ level: string,
        group: { id: string, name: string, handle: string } }] }] }
GET /answer/admin/api/reasons:
  input: { object_type: =question|=answer|=comment|=user, action: =flag|=close|=review|=status }
  reply: [*reasons]
PUT /answer/admin/api/report:
  input: { id: string, flagged_type: 72|73|74|75, flagged_content?: string }
GET /answer/admin/api/audit/page:
  input: { page?: integer, page_size?: integer,
    area?: =posts|=tags|=review|=users|=groups|=spaces|=settings|=plugins, actor?: string, user?: string,
    in_days?: integer }
  reply: { count: integer,
    list: [{ id: string, created_at: integer, action: string, action_name: string, label: string, detail: string,
      actor: &audit/page.list.actor { $or: [*question/page.list.operator, null] },
      user: *audit/page.list.actor,
      post: { $or: [{ object_id: string, object_type: string, question_id: string, answer_id: string, comment_id: string,
          title: string, url_title: string }, null] },
      changes: [{ key: string, before: any, after: any }] }] }
GET /answer/admin/api/badges:
  input: { page?: integer, page_size?: integer, status?: =active|=inactive, q?: string }
  reply: { count: integer,
    list: [{ id: string, name: string, description: string, icon: string, level: integer, group_name: string,
      award_count: integer, status: string }] }
PUT /answer/admin/api/badge/status:
  input: { id: string, status: =active|=inactive }
GET /answer/admin/api/backups:
  reply: { running: boolean, error: string,
    list: [{ name: string, bytes: integer, created_at: integer, scheduled: boolean }] }
POST /answer/admin/api/backup: {}
DELETE /answer/admin/api/backup:
  input: { name: string }
POST /answer/admin/api/backup/link:
  input: { name: string }
  reply: { url: string }
GET /answer/admin/api/setting/backups:
  reply: { every: string, keep: integer }
PUT /answer/admin/api/setting/backups:
  input: { every?: =never|=day|=week, keep?: integer }
GET /answer/admin/api/imports:
  reply: { importers: [{ name: string, title: string, description: string,
      options: [{ name: string, title: string, description: string, format: string }] }],
    current: { $or: [&imports.current_ { id: string, name: string, bytes: integer, received: integer, status: string, importer: string,
        is_confirmed: boolean, error: string, updated_at: integer,
        options: { $key?: string },
        progress: { $or: [{ phase: string, done: number, total: number }, null] },
        report: { $or: [{ is_dry_run: boolean, is_repeat: boolean, notes: [string],
            imported: [{ what: string, count: integer }],
            fitted: [{ what: string, count: integer }],
            skipped: [{ what: string, count: integer }] }, null] } }, null] },
    past: [*imports.current_] }
POST /answer/admin/api/import:
  input: { name: string, bytes: integer, version?: string }
  reply: *imports.current_
POST /answer/admin/api/import/piece:
  input: { id: string, offset: string, file?: file }
  reply: *imports.current_
POST /answer/admin/api/import/check:
  input: { id: string,
    options?: { $key?: string } }
POST /answer/admin/api/import/start:
  input: { id: string,
    options?: { $key?: string } }
DELETE /answer/admin/api/import:
  input: { id: string }
GET /installation/language/options:
  reply: [{ label: string, value: string, progress: integer }]
GET /installation/language/config:
  input: { lang?: string }
  reply: { $or: [{ ui: {},
      shell: {} }, null] }
POST /installation/config-file/check:
  reply: { config_file_exist: boolean, db_connection_success: boolean, db_table_exist: boolean }
POST /installation/db/check:
  input: &installation/db/check { db_type: =sqlite3|=postgres|=mysql, db_host?: string, db_name?: string, db_username?: string,
    db_password?: string, db_ssl_mode?: =disable|=allow|=prefer|=require|=verify-ca|=verify-full,
    db_ssl_ca?: string, db_file?: string }
  reply: { connection_success: boolean }
POST /installation/init:
  input: *installation/db/check
POST /installation/base-info:
  input: { lang: string, site_name: string, site_url: string, contact_email: string, login_required?: boolean,
    allow_new_registrations?: boolean, approve_new_members?: boolean, allow_email_domains?: [string],
    privilege_level?: 1|2|3, name: string, email: string, password: string }
GET /answer/api/v1/connector/login/{name}: {}
GET /answer/api/v1/connector/redirect/{name}: {}
POST /answer/api/v1/connector/redirect/{name}: {}
GET /answer/api/v1/user-center/login/redirect: {}
GET /answer/api/v1/user-center/sign-up/redirect: {}
GET /answer/api/v1/user-center/login/callback: {}
POST /answer/api/v1/user-center/login/callback: {}
GET /answer/api/v1/user-center/sign-up/callback: {}
