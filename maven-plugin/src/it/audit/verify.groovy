def log = new File(basedir, 'build.log').text
assert log =~ /\[INFO\] +2 +failed +A failed load is never saved/
assert log.contains('[WARNING] 8 items: ')

def json = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/saveproof-audit.json'))
assert json.checklist[1].evidence*.engine.containsAll(['check', 'verify'])
assert new File(basedir, 'target/saveproof-audit.html').text.contains('<h2>Stores and keys</h2>')

assert ['audit', 'check', 'fix', 'verify'].every { log.contains('\nsaveproof:' + it) }
assert log.contains('Decides all timing and faults.')
