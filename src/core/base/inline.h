/* For the few small functions of the hottest loops that compilers would otherwise call. */
#ifndef FR_BASE_INLINE_H
#define FR_BASE_INLINE_H

#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define FR_INLINE static inline __attribute__((always_inline))
#else
#define FR_INLINE static inline
#endif

#endif
