def log = new File(basedir, 'build.log').text
assert log.contains('[INFO] No findings in 1 script.')

def sarif = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/saveproof.sarif'))
assert sarif.version == '2.1.0'
assert sarif.runs[0].results == []
