# Through env, so that a validator that is missing fails its test and not the build.
env_program = find_program('env')
validations = {
  'desktop-file': ['desktop-file-validate', desktop_file],
  'metainfo': ['appstreamcli', 'validate', '--no-net', metainfo_file],
  'schema': ['glib-compile-schemas', '--strict', '--dry-run', meson.project_source_root() / 'data'],
  'man-pages': ['mandoc', '-T', 'lint', '-W', 'warning', man_pages],
  'includes': [files('../../build-aux/check-includes')],
}
foreach name, command : validations
  test('data-' + name, env_program, args: command, suite: 'data')
endforeach

test(
  'data-desktop',
  executable('test-desktop', 'test-desktop.c', dependencies: [common_dep, adwaita_dep]),
  args: mime_file,
  env: test_env,
  suite: 'data',
)
