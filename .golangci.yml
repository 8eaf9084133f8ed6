version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions: # like bytes.Buffer's, these never fail
        - (*github.com/flipbook/flipbook/testkit/vt.Terminal).Write
        - (*github.com/flipbook/flipbook/testkit/vt.Terminal).WriteString
        - (*github.com/flipbook/flipbook/internal/emulator.Terminal).Write
        - (*github.com/flipbook/flipbook/internal/emulator.Terminal).WriteString
    misspell:
      ignore-rules: [cancelled]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: var-naming
        - name: indent-error-flow
        - name: error-strings
        - name: receiver-naming
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
