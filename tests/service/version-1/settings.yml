# Copy to .github/issue-medic.yml and keep what you need: every key is optional. See docs/settings.md.
# yaml-language-server: $schema=../docs/settings.schema.json

mode: dry-run # change to `comment` once you like what it would say
language: auto

project:
  name: Lantern
  version_command: python -m pip show lantern
  oldest_version: "2.10"

labels:
  out-of-memory: "bug: memory"
  needs-info: waiting for reporter
  possible-regression: null # never applied

thresholds:
  label: 0.9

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
