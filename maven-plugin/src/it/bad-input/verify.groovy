def log = new File(basedir, 'build.log').text
assert log.contains('bad-input has no scripts (.luau or .lua files)')
assert log.contains('failOn takes error, warning or never, not `sometimes`')
assert !log.contains('\tat dev.saveproof')
assert !log.contains('Exception in thread')
assert !new File(basedir, 'stale.sarif').exists()
