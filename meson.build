project(
  'lashline',
  'c',
  version: '1.0.0',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

app_id = 'org.lashline.Lashline'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="lashline"',
  '-DG_LOG_DOMAIN="Lashline"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    # Fused multiply-adds would make results depend on the processor.
    '-ffp-contract=off',
    '-fno-math-errno',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wno-missing-field-initializers',
    '-Wno-unused-parameter',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

m_dep = cc.find_library('m')
threads_dep = dependency('threads')
glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
jansson_dep = dependency('jansson', include_type: 'system')
libxml_dep = dependency('libxml-2.0', include_type: 'system')
libzip_dep = dependency('libzip', include_type: 'system')
lapacke_dep = dependency('lapacke', include_type: 'system')
blas_dep = dependency('blas', include_type: 'system')
klu_dep = cc.find_library('klu', has_headers: ['suitesparse/klu.h'])

# From version 7 on, SUNDIALS has a core library. Where it was built with MPI, as on Debian 13, its headers need MPI's.
sundials_names = ['sundials_cvode']
cvode_needs = [cc.find_library('sundials_cvode', has_headers: ['sundials/sundials_config.h'])]
sundials_config = '#include <sundials/sundials_config.h>'
if cc.get_define('SUNDIALS_VERSION_MAJOR', prefix: sundials_config).to_int() >= 7
  sundials_names += 'sundials_core'
  cvode_needs += cc.find_library('sundials_core')
  if cc.get_define('SUNDIALS_MPI_ENABLED', prefix: sundials_config) == '1'
    cvode_needs += dependency('mpi-c', 'ompi-c', 'mpich', include_type: 'system')
  endif
endif
cvode_dep = declare_dependency(dependencies: cvode_needs)

pangocairo_dep = dependency('pangocairo', include_type: 'system')
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system')

subdir('data')
subdir('resources')
subdir('ui')
subdir('src')
subdir('po')
subdir('tests')
