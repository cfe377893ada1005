def log = new File(basedir, 'build.log').text
assert log =~ /\[WARNING\] undecided\[.*missing-bind-to-close/
assert log =~ /\[WARNING\] .* undecided/
assert !log.contains('[INFO] No findings')
