display_information:
  name: Tellonce
  description: Support that remembers, so that nobody tells their story twice.
  background_color: '#16303a'
features:
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: Tellonce
    always_online: true
  shortcuts:
  - name: Make this a case
    type: message
    callback_id: make_case
    description: Have support take up this message
  - name: Retract this reply
    type: message
    callback_id: retract_reply
    description: Delete a reply that Tellonce should not have sent
  slash_commands:
  - command: /history
    description: See your support history, privately
    usage_hint: '[words to search for]'
    should_escape: true
  - command: /tellonce
    description: See what you can do
    usage_hint: help
oauth_config:
  scopes:
    bot:
    - channels:history
    - channels:read
    - chat:write
    - commands
    - files:read
    - groups:history
    - groups:read
    - im:history
    - im:read
    - im:write
    - reactions:write
    - usergroups:read
    - users:read
    - users:read.email
settings:
  event_subscriptions:
    bot_events:
    - app_home_opened
    - app_uninstalled
    - channel_id_changed
    - channel_shared
    - channel_unshared
    - member_joined_channel
    - message.channels
    - message.groups
    - message.im
    - subteam_members_changed
    - tokens_revoked
    - user_change
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
