pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

add_library(fray-text STATIC text.c)
fray_configure_host_target(fray-text)
target_link_libraries(fray-text PUBLIC fray-memory PkgConfig::utf8proc)
