pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

add_library(fray-text STATIC text.c)
fray_configure_host_target(fray-text)
target_link_libraries(fray-text PUBLIC fray-memory PkgConfig::utf8proc)

# Apart, so that only the server needs ICU.
pkg_check_modules(icu REQUIRED IMPORTED_TARGET GLOBAL icu-uc icu-i18n)
add_library(fray-names STATIC name.c)
fray_configure_host_target(fray-names)
target_link_libraries(fray-names PUBLIC fray-text PRIVATE PkgConfig::icu)
