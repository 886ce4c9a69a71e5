# Copy to .github/issue-medic.yml and keep what you need: every key is optional. See docs/settings.md.
# yaml-language-server: $schema=../docs/settings.schema.json

mode: dry-run # change to `comment` once you like what it would say
language: auto
llm: never # or on-command, always; the operator must have set up a model
digest: false # true keeps one issue up to date with the weekly digest

project: # only what the bot cannot read from the packaging files and issue forms
  name: Lantern
  aliases: [lantern-ml]
  packages: [lantern]
  framework: pytorch
  is_ml: true
  version_field: Lantern version
  required_fields: [Lantern version, Steps to reproduce]
  version_command: python -m pip show lantern
  oldest_version: "2.10"

labels:
  out-of-memory: "bug: memory"
  needs-info: waiting for reporter
  possible-regression: null # never applied
  likely-bug: bug # applied only when it is named here

thresholds:
  label: 0.9
  comment: 0.7

ask:
  hang: [framework-version, lantern-doctor]

mention:
  distributed: [example-org/cluster-team]

maintainers: [example-helper]

ignore:
  authors: [example-greeter]
  patterns: ["^Thanks for your report"]

skip:
  labels: [roadmap]
  titles: ['^\[RFC\]']
  maintainers: true

rules:
  questions:
    - id: lantern-doctor
      en: The report of the self-test
      zh: 自检报告
      command: { any: lantern doctor }
  add:
    - id: lantern-stale-cache
      category: data
      match: ['CacheError: shard (?P<shard>\d+) has an old layout']
      meaning:
        en: Shard `{{shard}}` of the data cache was written by an older release
        zh: 数据缓存的分片 `{{shard}}` 由旧版本生成
      cause:
        - en: The cache outlived an upgrade. Rebuild it with `lantern cache --rebuild`.
          zh: 升级后缓存未更新，请执行 `lantern cache --rebuild`。
      gives_fix: true
      examples: ["lantern.CacheError: shard 12 has an old layout"]
    - id: lantern-mirror-closed # a saved reply
      match: ['DownloadError: .*old-mirror']
      when: { project_version: "<2.12" }
      reply: That mirror has closed. Release 2.12 downloads from the new one.
      label: downloads
      examples: ["lantern.DownloadError: no answer from old-mirror"]
