def log = new File(basedir, 'build.log').text
def unreported = '1 finding in the baseline, 1 allowed finding and 1 excluded script'
assert log.count("[INFO] No new findings in 1 script (not reporting on ${unreported}).") == 2
assert new File(basedir, 'saveproof.baseline.json').text.contains('Motto')
assert log =~ /(?m)^::error file=\S*News.server.luau,line=6,/
assert new File(basedir, 'target/summary.md').text.contains('`unprotected-call` at `News.server.luau:6:7`')
