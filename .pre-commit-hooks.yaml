# Both check the whole game, since an edit in one script can cause a loss in another.
- id: saveproof
  name: saveproof
  description: Find the DataStore mistakes that lose players' progress. Needs a JDK and Maven.
  entry: saveproof check
  language: script
  files: &game (\.(luau?|rbx[lm]x?|project\.jsonc?)|saveproof\.toml)$
  pass_filenames: false

- id: saveproof-installed
  name: saveproof
  description: The same, with the saveproof on the PATH.
  entry: saveproof check
  language: system
  files: *game
  pass_filenames: false
