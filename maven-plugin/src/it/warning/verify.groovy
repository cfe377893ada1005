def log = new File(basedir, 'build.log').text
assert log.count('[WARNING] warning[yield-in-transform]') == 2
assert log.contains('on project warning: 1 warning in 1 script.')
