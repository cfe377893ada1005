def log = new File(basedir, 'build.log').text
assert log.contains('[WARNING] verified[default-on-failed-load]')
assert log.contains('apply it with `-Dsaveproof.write`')
assert log.contains('Wrote 1 file.')
assert log.contains('[INFO] Nothing to fix.')

def diff = { folder -> new File(basedir, "${folder}/saveproof-fix.diff") }
assert diff('target/shown').text.startsWith('--- a/game/Coins.server.luau')
assert diff('target/shown').text == diff('target/written').text
assert !diff('target').exists()
assert new File(basedir, 'game/Coins.server.luau').text.contains('Kick')
