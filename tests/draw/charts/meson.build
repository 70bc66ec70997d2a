test('draw-charts', executable('test-charts', 'test-charts.c', dependencies: [draw_dep, support_dep]), env: test_env, suite: 'draw')
