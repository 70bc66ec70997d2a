program = executable('test-edit', 'test-edit.c', dependencies: [edit_dep, support_dep])
test('edit', program, env: test_env, suite: 'edit')
