// LspCommandTest in cli compares the language server with the command line, on the same games.
def java = new File(System.getProperty('java.home'), 'bin/java').path
def command = [java, '-jar', "$repository/cli/target/saveproof.jar", 'check', "$repository/testdata",
               '--min-level', 'note', '--fail-on', 'never', '--format', 'sarif']
def fromCommandLine = command*.toString().execute(null, basedir).text

assert new groovy.json.JsonSlurper().parseText(fromCommandLine).runs[0].results*.level.toSet() == ['error', 'warning', 'note'].toSet()
assert new File(basedir, 'target/saveproof.sarif').text == fromCommandLine
