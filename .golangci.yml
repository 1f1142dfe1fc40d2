version: "2"

run:
  build-tags: [integration]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    # The layers in docs/architecture.md.
    depguard:
      rules:
        analysis:
          list-mode: lax
          files: ["**/analysis/**"]
          allow: [reword/analysis]
          deny: [{ pkg: reword/, desc: analysis imports nothing else of ours }]
        model:
          list-mode: lax
          files: ["**/model/**"]
          allow: [reword/model]
          deny: [{ pkg: reword/, desc: model imports nothing else of ours }]
        rewrite:
          files: ["**/rewrite/**", "!$test"]
          deny:
            - { pkg: reword/training, desc: rewrite imports only analysis and model }
            - { pkg: reword/lsp, desc: rewrite imports only analysis and model }
        training:
          files: ["**/training/**"]
          deny: [{ pkg: reword/lsp, desc: training knows no protocol }]
        lsp:
          files: ["**/lsp/**", "!$test"]
          deny:
            - { pkg: reword/model, desc: lsp imports only analysis and rewrite }
            - { pkg: reword/training, desc: lsp imports only analysis and rewrite }
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
