- id: reword
  name: reword
  description: Report complex words, informal words and hard sentences in prose.
  entry: reword check
  language: golang
  files: '(?i)\.(md|markdown|mdx|qmd|rmd|html?|tex|rst|adoc|asciidoc|typ|org|txt)$'
  exclude: '(^|/)(CMakeLists|requirements[^/]*|robots)\.txt$'

- id: reword-commit-message
  name: reword (commit message)
  description: Report complex words, informal words and hard sentences in a commit message.
  entry: reword check
  language: golang
  stages: [commit-msg]
