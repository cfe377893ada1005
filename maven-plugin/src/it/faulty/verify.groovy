def log = new File(basedir, 'build.log').text
assert log.count('[ERROR] error[syntax-error]') == 2
assert log.contains('--> game/Broken.server.luau:2:')
assert log.contains('on project faulty: 1 error in 1 script.')
assert log.contains('[WARNING] 1 error in 1 script.')
assert log.contains('[INFO] saveproof is skipped.')

['saveproof', 'never'].each { name ->
  def sarif = new groovy.json.JsonSlurper().parse(new File(basedir, "target/${name}.sarif"))
  assert sarif.runs[0].results*.ruleId == ['syntax-error']
}
assert !new File(basedir, 'target/skipped.sarif').exists()
