/* Attributes for the portable files, which also compile as C99 and as C++14. */
#ifndef COMMON_ATTRIBUTES_H
#define COMMON_ATTRIBUTES_H

#ifdef __GNUC__
#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index)
#endif

#if defined __STDC_VERSION__ && __STDC_VERSION__ >= 202311L
#define NODISCARD [[nodiscard]]
#else
#define NODISCARD
#endif

#endif
