/* What the page may call in a WebAssembly module, and what the module may call in the page. */
#ifndef WASM_EXPORT_H
#define WASM_EXPORT_H

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
#else /* for the linter */
#define EXPORT(name)
#define IMPORT(name)
#endif

#endif
