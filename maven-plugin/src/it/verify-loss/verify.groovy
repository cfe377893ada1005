def log = new File(basedir, 'build.log').text
assert log.contains('[ERROR] loss[failed-load]')
assert log.contains('on project verify-loss: 1 scenario with seed 1: 1 lost data.')
assert log.contains('[WARNING] 1 scenario with seed 7: 1 lost data.')
assert log.contains('saveproof verify game --scenario failed-load --seed 7 --replay ')

for (folder in ['target', 'target/lenient']) {
  def report = { extension -> new File(basedir, "${folder}/saveproof-verify.${extension}") }
  def json = new groovy.json.JsonSlurper()
  assert json.parse(report('json')).scenarios*.verdict == ['loss']
  assert json.parse(report('sarif')).runs[0].results[0].ruleId == 'failed-load'
  assert report('html').text.contains('server A')
}
